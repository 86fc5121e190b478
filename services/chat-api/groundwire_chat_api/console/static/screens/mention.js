// What somebody wrote, with the reply drafted for it. Groundwire never posts a reply itself.
import { get, post } from "../api.js";
import { action, dotted, field, h, named, note, outsideLink, paragraphs, place, redraw, row, select, toast } from "../elements.js";
import { moment, phrases } from "../language.js";
import { watch } from "../live.js";

const say = phrases({
  original: ["See the original", "Ver el original"],
  reply: ["Drafted reply", "Borrador de respuesta"],
  replyHint: ["Correct it here, then copy it and post it yourself. Edits are not saved.", "Corríjalo aquí, cópielo y publíquelo usted. Los cambios no se guardan."],
  noDraft: ["No draft so far. You can write your own here.", "Aún no hay borrador. Puede escribir el suyo aquí."],
  copy: ["Copy the reply", "Copiar la respuesta"],
  copied: ["Copied.", "Copiada."],
  copyByHand: ["The reply is selected: copy it with your keyboard.", "La respuesta está seleccionada: cópiela con el teclado."],
  basis: ["Based on", "Se basa en"],
  label: ["Label", "Etiqueta"],
  correct: ["Correct the label", "Corregir la etiqueta"],
  corrected: ["The label is saved.", "Etiqueta guardada."],
});

export async function showMention(signal, id) {
  const [said, basis] = [h("blockquote", { class: "said" }), h("div", { class: "stack" })];
  const reply = h("textarea", { rows: 4, placeholder: say.noDraft });
  let label;
  await watch(signal, 2, () => get(`mentions/${id}`), (mention) => {
    const { content, author, platform, published_at, url, citations } = mention;
    const origin = note(dotted(author, platform, moment(published_at), url && outsideLink(say.original, url)));
    redraw(said, paragraphs(content, mention.language), origin);
    redraw(basis, citations.map(citation));
    // Its default, so that a draft which comes late never replaces what was typed.
    reply.defaultValue = mention.suggested_response ?? "";
    label ??= select(named("COMPLAINT", "NEGATIVE", "NEUTRAL", "POSITIVE"), mention.sentiment);
  });
  async function correct() {
    await post(`mentions/${id}/review`, { sentiment: label.value });
    toast(say.corrected);
  }
  return [
    said,
    field(say.reply, reply, say.replyHint),
    row(action(say.copy, () => copy(reply))),
    basis,
    row(field(say.label, label), action(say.correct, correct)),
  ];
}

function citation({ title, heading, quote, link }) {
  return h("blockquote", {}, paragraphs(quote), note(`${say.basis} `, outsideLink(place(title, heading), link)));
}

async function copy(textarea) {
  try {
    await navigator.clipboard.writeText(textarea.value);
    toast(say.copied);
  } catch {
    // Browsers lend the clipboard only to HTTPS and localhost.
    textarea.select();
    toast(say.copyByHand);
  }
}
