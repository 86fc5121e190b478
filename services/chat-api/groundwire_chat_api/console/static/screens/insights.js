// What readers ask and say, over a period.
import { get } from "../api.js";
import { card, empty, field, figure, h, heading, linkButton, note, redraw, requery, select } from "../elements.js";
import { day, milliseconds, names, number, percent, phrases } from "../language.js";
import { watch } from "../live.js";
import { bars, columns, lines } from "../plots.js";
import { showValidations } from "./validations.js";

const SENTIMENT_TONES = { POSITIVE: "accent", NEUTRAL: "grey", NEGATIVE: "amber", COMPLAINT: "red" };

const say = phrases({
  title: ["Insights", "Análisis"],
  lead: ["Counted without keeping anybody’s words or identity.", "Se cuenta sin guardar las palabras ni la identidad de nadie."],
  period: ["Period", "Periodo"],
  days: [(n) => `Last ${n} days`, (n) => `Últimos ${n} días`],
  questions: ["Questions", "Preguntas"],
  answered: ["Answered", "Respondidas"],
  declined: ["No answer in the sources", "Sin respuesta en las fuentes"],
  latency: ["Time to first word", "Tiempo hasta la primera palabra"],
  typical: ["Median wait", "Espera mediana"],
  median: ["Median", "Mediana"],
  p95: ["95th percentile", "Percentil 95"],
  votes: ["Votes up / down", "Votos a favor / en contra"],
  byDay: ["Questions by day", "Preguntas por día"],
  byChapter: ["Questions by chapter", "Preguntas por capítulo"],
  byPersona: ["Questions by persona", "Preguntas por perfil"],
  gaps: ["Where the sources had no answer", "Dónde no hubo respuesta en las fuentes"],
  noGaps: ["The sources covered every question of this period.", "Las fuentes cubrieron todas las preguntas del periodo."],
  chapter: [(n) => `Chapter ${n}`, (n) => `Capítulo ${n}`],
  noChapter: ["No chapter", "Sin capítulo"],
  sentiment: ["Sentiment of mentions", "Tono de las menciones"],
  noQuestions: ["No questions in this period", "No hay preguntas en este periodo"],
  noQuestionsAdvice: ["Put the widget on your site, or ask something yourself.", "Ponga el chat en su sitio o pregunte algo usted."],
  ask: ["Open the playground", "Abrir las pruebas"],
  noMentions: ["No mentions in this period", "No hay menciones en este periodo"],
  noMentionsAdvice: ["Add your social accounts, or run “groundwire mentions import FILE”.", "Añada sus redes sociales o ejecute «groundwire mentions import ARCHIVO»."],
  addSource: ["Add a source", "Añadir una fuente"],
});

const query = { days: 7 };

export async function showInsights(signal) {
  const [figures, plots] = [h("div", { class: "figures" }), h("div", { class: "halves" })];
  const load = () => Promise.all([get("analytics", { days: query.days }), get("mentions/counts", { days: query.days })]);
  const [validations] = await Promise.all([
    showValidations(signal),
    watch(signal, 30, load, ([report, mentions]) => {
      // Both count UTC days, but only the mentions' list has the empty ones.
      const days = mentions.map((each) => each.day);
      redraw(figures, totals(report.total));
      redraw(plots, report.total.answers ? questionPlots(report, days) : noQuestions(), sentiment(mentions));
    }),
  ]);
  const periods = Object.fromEntries([7, 30, 90].map((days) => [days, say.days(days)]));
  const period = select(periods, query.days, { onchange: ({ target }) => requery(query, { days: target.value }) });
  return h("div", { class: "stack" }, heading(say.title, say.lead, field(say.period, period)), figures, plots, validations);
}

function totals(total) {
  return [
    figure(say.questions, number(total.answers)),
    figure(say.declined, percent(total.answers ? total.declined / total.answers : null)),
    figure(say.typical, milliseconds(total.first_token_p50_ms)),
    figure(say.votes, `${number(total.votes_up)} / ${number(total.votes_down)}`),
  ];
}

function questionPlots({ by_day, by_chapter, by_persona }, days) {
  const daily = days.map((date) => by_day.find((each) => each.day === date));
  const chapterName = ({ chapter }) => (chapter === null ? say.noChapter : say.chapter(chapter));
  const gaps = by_chapter.filter((each) => each.declined).sort((a, b) => b.declined - a.declined);
  const waits = [
    { name: say.median, tone: "accent", values: daily.map((each) => each?.first_token_p50_ms) },
    { name: say.p95, tone: "blue", values: daily.map((each) => each?.first_token_p95_ms) },
  ];
  return [
    card(say.byDay, columns(days.map(day), outcomes(daily))),
    card(say.latency, lines(days.map(day), waits, milliseconds)),
    card(say.byChapter, bars(by_chapter.map(chapterName), outcomes(by_chapter))),
    card(say.byPersona, bars(by_persona.map((each) => names[each.persona]), outcomes(by_persona))),
    card(say.gaps, gaps.length ? bars(gaps.map(chapterName), outcomes(gaps).slice(1)) : note(say.noGaps)),
  ];
}

function outcomes(groups) {
  return [
    { name: say.answered, tone: "accent", values: groups.map((each) => (each ? each.answers - each.declined : 0)) },
    { name: say.declined, tone: "amber", values: groups.map((each) => each?.declined ?? 0) },
  ];
}

function noQuestions() {
  return card(say.questions, empty(say.noQuestions, say.noQuestionsAdvice, linkButton(say.ask, "#/playground")));
}

function sentiment(mentions) {
  const series = Object.entries(SENTIMENT_TONES).map(([label, tone]) => {
    return { name: names[label], tone, values: mentions.map(({ counts }) => counts[label] ?? 0) };
  });
  const plot = series.some(({ values }) => values.some(Boolean))
    ? columns(mentions.map((each) => day(each.day)), series)
    : empty(say.noMentions, say.noMentionsAdvice, linkButton(say.addSource, "#/sources/new"));
  return card(say.sentiment, plot);
}
