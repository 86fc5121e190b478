// Each validation suite's history.
import { get, post } from "../api.js";
import { action, badge, card, dotted, empty, h, linkButton, note, redraw, row, time } from "../elements.js";
import { decimal, moment, number, phrases } from "../language.js";
import { watch } from "../live.js";
import { lines } from "../plots.js";

const say = phrases({
  title: ["Validation history", "Historial de validación"],
  passRate: ["Pass rate", "Tasa de acierto"],
  passed: ["Passed", "Superada"],
  failed: ["Failed", "Fallida"],
  counts: [(failed, all) => `${failed} of ${all} questions failed`, (failed, all) => `Preguntas fallidas: ${failed} de ${all}`],
  run: ["Run now", "Ejecutar"],
  neverRun: ["Run it to start its history.", "Ejecútelo para empezar su historial."],
  none: ["No suite has been saved or run", "No se ha guardado ni ejecutado ningún conjunto"],
  noneAdvice: ["Save a question in the playground, or run “groundwire validate SUITE”.", "Guarde una pregunta en Pruebas o ejecute «groundwire validate CONJUNTO»."],
  ask: ["Open the playground", "Abrir las pruebas"],
});
const METRICS = [
  ["pass_rate", say.passRate, "accent"],
  ["ndcg@10", "nDCG@10", "blue"],
];

export async function showValidations(signal) {
  const body = h("div", { class: "halves" });
  const load = () => Promise.all([get("validations/suites"), get("validations", { limit: 200 })]);
  await watch(signal, 30, load, ([suites, runs]) => {
    const saved = suites.map((suite) => suite.name);
    const all = [...new Set([...saved, ...runs.map((run) => run.suite)])].filter(Boolean);
    const histories = all.map((name) => history(name, runs.filter((run) => run.suite === name), saved.includes(name)));
    redraw(body, all.length ? histories : empty(say.none, say.noneAdvice, linkButton(say.ask, "#/playground")));
  });
  return card(say.title, body);
}

function history(name, newestFirst, isSaved) {
  const [last] = newestFirst;
  const runs = newestFirst.toReversed();
  const series = METRICS.map(([metric, name, tone]) => ({ name, tone, values: runs.map((run) => run.metrics[metric]) }));
  const verdict = last && badge(last.passed ? say.passed : say.failed, last.passed ? "good" : "bad");
  const running = action(say.run, () => post("validations", { saved_suite: name }));
  running.dataset.key = name;
  return h(
    "div",
    { class: "stack", role: "group", "aria-label": name },
    row(h("h3", {}, name), verdict, isSaved && running),
    note(last ? dotted(say.counts(number(last.failed_queries), number(last.queries)), time(last.created_at)) : say.neverRun),
    last && lines(runs.map((run) => moment(run.created_at)), series, decimal),
  );
}
