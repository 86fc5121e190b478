// Ask a question, see why each passage was found, and keep the question as a test.
import { get, post } from "../api.js";
import { badge, card, checkbox, empty, field, fill, form, h, heading, linkButton, meter, named, note, outsideLink, paragraphs, place, row, select, toast } from "../elements.js";
import { decimal, milliseconds, phrases } from "../language.js";
import { renderMarkdown } from "../widget/markdown.js";

const say = phrases({
  title: ["Playground", "Pruebas"],
  lead: ["Ask, and see what the search found. Staff-only sources are included.", "Pregunte y vea qué encontró la búsqueda. Se incluyen las fuentes solo para el personal."],
  question: ["Question", "Pregunta"],
  persona: ["Persona", "Perfil"],
  ask: ["Ask", "Preguntar"],
  start: ["Ask what a reader would ask", "Pregunte lo que preguntaría un lector"],
  startAdvice: ["You will see the answer, and each passage with its scores.", "Verá la respuesta y cada pasaje con sus puntuaciones."],
  answer: ["Answer", "Respuesta"],
  declined: ["Not covered by the sources", "Las fuentes no lo cubren"],
  passages: ["Retrieved passages", "Pasajes recuperados"],
  legend: [
    "Keyword is BM25, dense is cosine similarity, and rerank is the cross-encoder’s logit. A dash means that the step did not see the passage.",
    "Léxica es BM25; densa, la similitud del coseno; y reordenación, el logit del reordenador. Un guion indica que ese paso no vio el pasaje.",
  ],
  score: ["Score", "Puntuación"],
  keyword: ["Keyword", "Léxica"],
  dense: ["Dense", "Densa"],
  rerank: ["Rerank", "Reordenación"],
  expected: ["This passage should be found", "Este pasaje debe encontrarse"],
  none: ["No passage was found", "No se encontró ningún pasaje"],
  noneAdvice: ["Try other words, or add a source that covers this.", "Pruebe con otras palabras o añada una fuente que lo cubra."],
  addSource: ["Add a source", "Añadir una fuente"],
  keep: ["Keep it as a test", "Guardarla como prueba"],
  keepAdvice: ["Tick the passages that it should find. With none ticked, the test is that it gets no answer.", "Marque los pasajes que debe encontrar. Si no marca ninguno, la prueba es que quede sin respuesta."],
  suite: ["Validation suite", "Conjunto de validación"],
  suiteHint: ["Choose one, or type a new name.", "Elija uno o escriba un nombre nuevo."],
  save: ["Save to the suite", "Guardar en el conjunto"],
  saved: [(name) => `Saved to ${name}. Run it from Insights.`, (name) => `Guardada en ${name}. Ejecútelo desde Análisis.`],
});

export function showPlayground() {
  const outcome = h("div", { class: "stack", "aria-live": "polite" }, card(null, empty(say.start, say.startAdvice)));
  async function ask({ question, persona }) {
    const startedAt = performance.now();
    const answer = await post("chat", { message: question, persona });
    const took = Math.round(performance.now() - startedAt);
    const [{ results }, suites] = await Promise.all([post("search", { query: question, limit: 8 }), get("validations/suites")]);
    const isDeclined = answer.outcome === "declined";
    const found = results.map((result, at) => passage(result, at, at === 0 && !isDeclined));
    const ticked = () => results.filter((_, at) => found[at].querySelector("input").checked);
    const passages = found.length
      ? [note(say.legend), h("ol", { class: "passages" }, found)]
      : empty(say.none, say.noneAdvice, linkButton(say.addSource, "#/sources/new"));
    const side = h("div", { class: "stack" }, answerCard(answer, took), saver(question, ticked, suites));
    fill(outcome, h("div", { class: "halves" }, side, card(say.passages, passages)));
  }
  const fields = row(
    field(say.question, h("input", { name: "question", required: true, maxlength: 2000, autocomplete: "off", "data-start": true })),
    field(say.persona, select(named("Default", "Explorer", "Builder", "Engineer"), "Default", { name: "persona" })),
    h("button", { class: "primary" }, say.ask),
  );
  return h("div", { class: "stack playground" }, heading(say.title, say.lead), card(null, form(ask, fields)), outcome);
}

function answerCard({ content, citations, outcome, language }, took) {
  const cited = ({ title, heading, link }) => h("li", {}, outsideLink(place(title, heading), link));
  return card(
    say.answer,
    h("div", { class: "prose", lang: language }, renderMarkdown(content)),
    citations.length > 0 && h("ol", { class: "citations" }, citations.map(cited)),
    row(outcome === "declined" && badge(say.declined, "warning"), note(milliseconds(took))),
  );
}

function passage({ title, content, source_url, score, metadata }, at, checked) {
  const { keyword, dense, rerank } = metadata.scores;
  const measure = (name, value, share) => h("div", {}, h("dt", {}, say[name]), h("dd", {}, decimal(value), meter(share)));
  return h(
    "li",
    {},
    row(h("span", { class: "rank" }, at + 1), outsideLink(place(title, metadata.heading), source_url)),
    paragraphs(content, metadata.language),
    // BM25 and a logit have no upper bound, so their bars are squashed to lie between 0 and 1.
    h(
      "dl",
      { class: "scores" },
      measure("score", score, score),
      measure("keyword", keyword, keyword / (keyword + 3)),
      measure("dense", dense, dense),
      measure("rerank", rerank, rerank === null ? 0 : 1 / (1 + Math.exp(-rerank))),
    ),
    checkbox(say.expected, { checked }),
  );
}

function saver(text, ticked, suites) {
  async function save({ suite }) {
    // By its link and not its id, so that the test outlives an edit of the passage.
    const expected_results = [...new Set(ticked().map((result) => result.source_url))].map((url) => ({ url }));
    await post(`validations/suites/${encodeURIComponent(suite.trim())}/queries`, { text, expected_results });
    toast(say.saved(suite.trim()));
  }
  const name = h("input", { name: "suite", list: "suites", required: true, value: suites[0]?.name ?? "playground" });
  const known = h("datalist", { id: "suites" }, suites.map((suite) => h("option", { value: suite.name })));
  return card(say.keep, note(say.keepAdvice), form(save, field(say.suite, name, say.suiteHint), known, row(h("button", {}, say.save))));
}
