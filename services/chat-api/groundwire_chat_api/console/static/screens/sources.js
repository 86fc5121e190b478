import { list } from "../api.js";
import { badge, card, dotted, empty, h, heading, linkButton, meter, note, pager, redraw, table, time } from "../elements.js";
import { names, number, phrases } from "../language.js";
import { watch } from "../live.js";
import { uploader } from "./upload.js";

const say = phrases({
  title: ["Sources", "Fuentes"],
  lead: ["What Groundwire reads, and whom it listens to.", "Lo que Groundwire lee y a quién escucha."],
  add: ["Add a source", "Añadir una fuente"],
  columns: [["Source", "State", "Documents", "Last sync"], ["Fuente", "Estado", "Documentos", "Última sincronización"]],
  none: ["No sources yet", "Aún no hay fuentes"],
  noneAdvice: ["Add a site, a feed or a social account, or upload a file below.", "Añada un sitio, un canal o una red social, o suba un archivo aquí abajo."],
  paused: ["Paused", "En pausa"],
  syncing: ["Syncing", "Sincronizando"],
  due: ["Waiting to sync", "En cola"],
  indexing: ["Indexing", "Indexando"],
  failing: ["Needs attention", "Requiere atención"],
  upToDate: ["Up to date", "Al día"],
  indexed: [(done, all) => `${done} of ${all} indexed`, (done, all) => `Indexados: ${done} de ${all}`],
  failed: [(n) => `${n} failed`, (n) => `fallidos: ${n}`],
});

export async function showSources(signal) {
  const query = { limit: 50, offset: 0 };
  const listing = card();
  await watch(signal, 2, () => list("sources", query), ({ items, total }) =>
    redraw(listing, total ? [table(say.columns, items.map(line)), pager(query, total)] : empty(say.none, say.noneAdvice)),
  );
  return h("div", { class: "stack" }, heading(say.title, say.lead, linkButton(say.add, "#/sources/new", "primary")), listing, uploader());
}

function line(source) {
  const name = h("a", { href: `#/sources/${source.id}` }, source.name);
  const kind = note(dotted(names[source.type], names[source.visibility]));
  return [[name, kind], stateOf(source), progressOf(source), source.last_sync_at ? time(source.last_sync_at) : "–"];
}

export function stateOf(source) {
  if (!source.is_active) return badge(say.paused);
  if (source.is_syncing) return badge(say.syncing, "busy");
  if (source.type !== "MANUAL" && !source.next_sync_at) return badge(say.due, "busy");
  if (source.documents.PENDING) return badge(say.indexing, "busy");
  if (source.last_error || source.documents.FAILED) return badge(say.failing, "bad");
  return badge(say.upToDate, "good");
}

export function progressOf({ documents }) {
  const all = Object.values(documents).reduce((sum, count) => sum + count, 0);
  if (!all) return "–";
  const text = dotted(say.indexed(number(documents.INDEXED), number(all)), documents.FAILED && say.failed(number(documents.FAILED)));
  return h("div", { class: "progress" }, h("span", {}, text), meter(documents.INDEXED / all));
}
