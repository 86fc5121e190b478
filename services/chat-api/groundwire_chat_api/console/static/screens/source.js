// One source: how its sync goes, and its documents.
import { get, list, patch, post, remove } from "../api.js";
import { action, backLink, badge, badgeOf, card, dotted, empty, facts, field, h, heading, linkButton, named, note, pager, problem, redraw, requery, row, select, table, time } from "../elements.js";
import { names, number, phrases } from "../language.js";
import { watch } from "../live.js";
import { progressOf, stateOf } from "./sources.js";
import { uploader } from "./upload.js";

const say = phrases({
  back: ["Sources", "Fuentes"],
  sync: ["Sync now", "Sincronizar"],
  edit: ["Edit", "Editar"],
  pause: ["Pause", "Pausar"],
  resume: ["Resume", "Reanudar"],
  remove: ["Delete", "Eliminar"],
  sure: [(name) => `Delete ${name}, with its documents, mentions and alerts?`, (name) => `¿Eliminar ${name}, con sus documentos, menciones y alertas?`],
  state: ["State", "Estado"],
  documents: ["Documents", "Documentos"],
  lastSync: ["Last sync", "Última sincronización"],
  nextSync: ["Next sync", "Próxima sincronización"],
  added: ["Added", "Nuevos"],
  changed: ["Changed", "Modificados"],
  unchanged: ["Unchanged", "Sin cambios"],
  removed: ["Removed", "Retirados"],
  failed: ["Failed", "Fallidos"],
  search: ["Search by title or address", "Buscar por título o dirección"],
  any: ["Any", "Todos"],
  columns: [["Document", "State", "Indexed"], ["Documento", "Estado", "Indexado"]],
  hidden: ["Hidden", "Oculto"],
  none: ["No documents", "No hay documentos"],
  noMatch: ["Try other words, or any state.", "Pruebe con otras palabras o con todos los estados."],
  noUploads: ["Upload a file above.", "Suba un archivo aquí arriba."],
  noneYet: ["They appear as a sync finds them. If none does, edit the source and check where it points.", "Aparecen al sincronizar. Si no llega ninguno, edite la fuente y revise adónde apunta."],
  onlyMentions: ["This source gives mentions. Look for complaints in the inbox.", "Esta fuente aporta menciones. Busque las quejas en la bandeja."],
});

export async function showSource(signal, id) {
  const query = { source_id: id, limit: 50, offset: 0 };
  const [summary, listing] = [h("div", { class: "stack" }), h("div", { class: "stack" })];
  let takesUploads;
  const load = () => Promise.all([get(`sources/${id}`), list("documents", query)]);
  await watch(signal, 1.5, load, ([source, { items, total }]) => {
    takesUploads = source.type === "MANUAL";
    redraw(summary, heading(source.name, dotted(names[source.type], names[source.visibility]), actions(source)), syncing(source));
    redraw(listing, total ? [table(say.columns, items.map(line)), pager(query, total)] : empty(say.none, advice(source, query)));
  });
  const filter = (name) => ({ target }) => requery(query, { [name]: target.value.trim() });
  const filters = row(
    field(say.search, h("input", { type: "search", oninput: filter("search") })),
    field(say.state, select({ "": say.any, ...named("INDEXED", "PENDING", "FAILED", "OUTDATED") }, "", { onchange: filter("status") })),
  );
  return h("div", { class: "stack" }, backLink(say.back, "#/sources"), summary, takesUploads && uploader(id), card(say.documents, filters, listing));
}

function actions({ id, name, is_active }) {
  const path = `sources/${id}`;
  async function removeIfSure() {
    if (!confirm(say.sure(name))) return;
    await remove(path);
    location.hash = "#/sources";
  }
  const pausing = action(is_active ? say.pause : say.resume, () => patch(path, { is_active: !is_active }));
  pausing.dataset.key = "pausing";
  return [
    is_active && action(say.sync, () => post(`${path}/sync`), "primary"),
    linkButton(say.edit, `#/${path}/edit`),
    pausing,
    action(say.remove, removeIfSure, "danger"),
  ];
}

function syncing(source) {
  const counts = Object.entries(source.last_counts).filter(([, count]) => count);
  const outcome = note(dotted(...counts.map(([name, count]) => `${say[name] ?? name}: ${number(count)}`)));
  const hasSynced = source.last_sync_at || counts.length > 0;
  return card(
    null,
    facts([
      [say.state, stateOf(source)],
      [say.documents, progressOf(source)],
      [say.lastSync, hasSynced && [source.last_sync_at && time(source.last_sync_at), outcome]],
      [say.nextSync, source.is_active && source.next_sync_at && time(source.next_sync_at)],
    ]),
    source.last_error && problem(source.last_error),
  );
}

function line({ id, source_id, title, external_id, status, is_hidden, failure_reason, indexed_at }) {
  return [
    [h("a", { href: `#/sources/${source_id}/${id}` }, title || external_id), note(failure_reason ?? external_id)],
    row(badgeOf(status), is_hidden && badge(say.hidden)),
    indexed_at ? time(indexed_at) : "–",
  ];
}

function advice({ type, config }, query) {
  if (query.search || query.status) return say.noMatch;
  if (type === "SOCIAL" && config.watch !== "posts") return say.onlyMentions;
  return type === "MANUAL" ? say.noUploads : say.noneYet;
}
