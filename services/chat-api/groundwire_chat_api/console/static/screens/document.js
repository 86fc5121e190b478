// One document: its chunks, or why it failed.
import { get, list, patch, post, remove } from "../api.js";
import { action, backLink, badge, badgeOf, card, empty, facts, h, heading, outsideLink, pager, paragraphs, place, problem, redraw, row, time } from "../elements.js";
import { number, phrases } from "../language.js";
import { watch } from "../live.js";

const say = phrases({
  retry: ["Try again", "Reintentar"],
  hide: ["Hide from answers", "Ocultar en las respuestas"],
  unhide: ["Show in answers", "Mostrar en las respuestas"],
  remove: ["Delete", "Eliminar"],
  sure: [(name) => `Delete ${name}?`, (name) => `¿Eliminar ${name}?`],
  hidden: ["Hidden", "Oculto"],
  state: ["State", "Estado"],
  version: ["Version", "Versión"],
  indexed: ["Indexed", "Indexado"],
  language: ["Language", "Idioma"],
  chapter: ["Chapter", "Capítulo"],
  country: ["Country", "País"],
  tags: ["Tags", "Etiquetas"],
  chunks: ["Chunks", "Fragmentos"],
  noVector: ["Keywords only, so far", "Por ahora, solo palabras clave"],
  none: ["No chunks", "No hay fragmentos"],
  mend: ["Mend the document, then upload it again or try again.", "Corrija el documento y vuelva a subirlo o reinténtelo."],
  wait: ["They appear here once its text has been read.", "Aparecerán cuando se haya leído su texto."],
});

export async function showDocument(signal, id) {
  const query = { limit: 50, offset: 0 };
  const screen = h("div", { class: "stack" });
  const source = await get(`sources/${(await get(`documents/${id}`)).source_id}`);
  const load = () => Promise.all([get(`documents/${id}`), list(`documents/${id}/chunks`, query)]);
  await watch(signal, 3, load, ([shown, { items, total }]) =>
    redraw(
      screen,
      backLink(source.name, `#/sources/${source.id}`),
      heading(shown.title || shown.external_id, outsideLink(shown.external_id, shown.metadata.url), actions(shown, source)),
      card(null, summary(shown), shown.failure_reason && problem(shown.failure_reason)),
      card(
        say.chunks,
        total ? h("ol", { class: "passages" }, items.map(chunk)) : empty(say.none, shown.failure_reason ? say.mend : say.wait),
        pager(query, total),
      ),
    ),
  );
  return screen;
}

function actions({ id, external_id, status, is_hidden }, source) {
  const path = `documents/${id}`;
  async function removeIfSure() {
    if (!confirm(say.sure(external_id))) return;
    await remove(path);
    location.hash = `#/sources/${source.id}`;
  }
  const hiding = action(is_hidden ? say.unhide : say.hide, () => patch(path, { is_hidden: !is_hidden }));
  hiding.dataset.key = "hiding";
  return [
    status === "FAILED" && action(say.retry, () => post(`${path}/retry`), "primary"),
    hiding,
    source.type === "MANUAL" && action(say.remove, removeIfSure, "danger"),
  ];
}

function summary({ status, is_hidden, version, indexed_at, metadata }) {
  return facts([
    [say.state, row(badgeOf(status), is_hidden && badge(say.hidden))],
    [say.version, version],
    [say.indexed, indexed_at && time(indexed_at)],
    [say.language, metadata.language],
    [say.chapter, metadata.chapter_id],
    [say.country, metadata.country],
    [say.tags, metadata.tags.join(", ")],
  ]);
}

function chunk({ position, headings, content, is_embedded }) {
  const title = row(h("span", { class: "rank" }, number(position + 1)), h("strong", {}, place(...headings)), !is_embedded && badge(say.noVector, "busy"));
  return h("li", {}, title, paragraphs(content));
}
