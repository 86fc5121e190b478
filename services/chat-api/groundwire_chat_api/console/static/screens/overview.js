// The pipeline as a picture: a box for each stage, and a wire for each topic.
import { get, list } from "../api.js";
import { badge, card, empty, facts, figure, h, heading, linkButton, note, redraw, table, time } from "../elements.js";
import { number, phrases } from "../language.js";
import { watch } from "../live.js";

/** In reading order. A stage has the consumer groups that it matches, and a wire its topic. */
const PIPELINE = {
  ingestor: /^(upload-reader|previewer)/,
  fetched: "document.fetched",
  chunker: /^chunker/,
  chunked: "document.chunked",
  embedder: /^embedder/,
  embedded: "chunk.embedded",
  indexer: /^indexer/,
  watched: "document.fetched",
  listener: /^social-listener/,
  classified: "mention.classified",
  alerter: /-alerts$/,
  raised: "alert.raised",
  delivery: /-delivery$|^alert-feed/,
};
const INSTALLED = ["events", "database", "index", "embedding_model"];

const say = phrases({
  title: ["Overview", "Resumen"],
  lead: ["How documents and mentions are moving, right now.", "Cómo avanzan ahora mismo los documentos y las menciones."],
  installation: ["This installation", "Esta instalación"],
  events: ["Events", "Eventos"],
  database: ["Database", "Base de datos"],
  index: ["Index", "Índice"],
  embedding_model: ["Embedding model", "Modelo de vectores"],
  pipeline: ["Pipeline", "Flujo de eventos"],
  legend: ["Each wire shows its events of the last minute.", "Cada línea muestra sus eventos del último minuto."],
  ingestor: [["Ingestor", "Reads the sources"], ["Ingesta", "Lee las fuentes"]],
  chunker: [["Chunker", "Cuts passages"], ["División", "Separa pasajes"]],
  embedder: [["Embedder", "Encodes meaning"], ["Vectores", "Codifica el sentido"]],
  indexer: [["Index", "Serves answers"], ["Índice", "Sirve respuestas"]],
  listener: [["Listener", "Labels mentions"], ["Escucha", "Clasifica menciones"]],
  alerter: [["Alerter", "Judges changes and complaints"], ["Alertas", "Valora cambios y quejas"]],
  delivery: [["Delivery", "Inbox, Slack and email"], ["Entrega", "Bandeja, Slack y correo"]],
  upToDate: ["Up to date", "Al día"],
  waiting: [(n) => `${n} waiting`, (n) => `${n} en espera`],
  unknown: ["Lag unknown", "Sin datos"],
  deadLetters: ["Dead letters", "Eventos apartados"],
  noDeadLetters: ["No event has been set aside.", "No se ha apartado ningún evento."],
  seeDeadLetters: ["See why, and replay them:", "Vea el motivo y reenvíelos:"],
  sources: ["Sources", "Fuentes"],
  documents: ["Documents indexed", "Documentos indexados"],
  chunks: ["Chunks", "Fragmentos"],
  alerts: ["Pending alerts", "Alertas pendientes"],
  noSources: ["Nothing is connected yet", "Aún no hay nada conectado"],
  noSourcesAdvice: ["Add a site, a feed or some files, and watch them pass through here.", "Añada un sitio, un canal o unos archivos y véalos pasar por aquí."],
  addSource: ["Add a source", "Añadir una fuente"],
  failed: ["Documents that failed", "Documentos fallidos"],
  failedColumns: [["Document", "Why"], ["Documento", "Motivo"]],
  errors: ["Last errors", "Últimos errores"],
  errorColumns: [["Consumer group", "Error", "When"], ["Grupo de consumo", "Error", "Cuándo"]],
});

export async function showOverview(signal) {
  const screen = h("div", { class: "stack" });
  const load = () =>
    Promise.all([get("status"), list("alerts", { limit: 1 }), get("documents", { status: "FAILED", limit: 10 })]);
  await watch(signal, 2, load, ([status, alerts, failed]) =>
    redraw(
      screen,
      heading(say.title, say.lead),
      !status.sources && card(null, empty(say.noSources, say.noSourcesAdvice, linkButton(say.addSource, "#/sources/new", "primary"))),
      h(
        "div",
        { class: "figures" },
        figure(say.sources, number(status.sources)),
        figure(say.documents, number(status.documents.INDEXED)),
        figure(say.chunks, number(status.chunks)),
        figure(say.alerts, number(alerts.total)),
      ),
      card(say.pipeline, note(say.legend), pipeline(status)),
      failedDocuments(failed),
      lastErrors(status.groups),
      card(say.installation, facts(INSTALLED.map((part) => [say[part], status[part]]))),
    ),
  );
  return screen;
}

function pipeline(status) {
  const pieces = Object.entries(PIPELINE).map(([area, what]) => {
    const node = what instanceof RegExp
      ? stage(say[area], status.groups.filter(({ name }) => what.test(name)))
      : wire(what, status.events_last_minute[what] ?? 0);
    return placed(node, area);
  });
  return h("div", { class: "pipeline" }, pieces, placed(deadLetters(status.dead_letters), "dead"));
}

function placed(node, area) {
  node.style.gridArea = area;
  return node;
}

function stage([name, job], groups) {
  const lag = groups.reduce((sum, group) => sum + group.lag, 0);
  const isKnown = groups.length > 0 && groups.every((group) => group.lag !== null);
  const state = !isKnown ? badge(say.unknown) : lag ? badge(say.waiting(number(lag)), "busy") : badge(say.upToDate, "good");
  return h("div", { class: "stage", role: "group", "aria-label": name }, h("strong", {}, name), note(job), state);
}

function wire(topic, events) {
  const attributes = { class: events ? "wire flowing" : "wire", role: "group", "aria-label": topic };
  return h("div", attributes, h("b", {}, `${number(events)}/min`), h("i"), h("small", {}, topic));
}

function deadLetters(count) {
  return h(
    "div",
    { class: count ? "stage aside bad" : "stage aside", role: "group", "aria-label": say.deadLetters },
    h("strong", {}, `${say.deadLetters}: ${number(count)}`),
    count ? [note(say.seeDeadLetters), h("code", {}, "groundwire dlq list")] : note(say.noDeadLetters),
  );
}

function failedDocuments(documents) {
  const line = ({ id, source_id, external_id, failure_reason }) => [
    h("a", { href: `#/sources/${source_id}/${id}` }, external_id),
    failure_reason,
  ];
  return documents.length > 0 && card(say.failed, table(say.failedColumns, documents.map(line)));
}

function lastErrors(groups) {
  const lines = groups.filter((each) => each.last_error).map((each) => [each.name, each.last_error, time(each.last_error_at)]);
  return lines.length > 0 && card(say.errors, table(say.errorColumns, lines));
}
