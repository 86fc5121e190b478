// A watched document's change, side by side.
import { dotted, h, note, outsideLink, paragraphs, place } from "../elements.js";
import { number, phrases } from "../language.js";

const MOST_WORD_PAIRS = 250_000;

const say = phrases({
  before: ["Before", "Antes"],
  after: ["After", "Ahora"],
  original: ["See the original", "Ver el original"],
  absent: ["Not there", "No figura"],
  more: [(n) => `Further changes, not shown: ${n}`, (n) => `Otros cambios que no se muestran: ${n}`],
  quoted: [(n) => `Answers that quoted the old text in the last 30 days: ${n}`, (n) => `Respuestas que citaron el texto anterior en los últimos 30 días: ${n}`],
});

export function ruleChange({ content, context, source_id }) {
  const { changes = [], change_count, answers_quoting, source_name, url } = context;
  const head = h("thead", {}, h("tr", {}, [say.before, say.after].map((side) => h("th", { scope: "col" }, side))));
  return [
    changes.length ? h("table", { class: "difference" }, head, changes.map(change)) : paragraphs(content),
    change_count > changes.length && note(say.more(number(change_count - changes.length))),
    answers_quoting > 0 && note(say.quoted(number(answers_quoting))),
    note(dotted(h("a", { href: `#/sources/${source_id}` }, source_name), url && outsideLink(say.original, url))),
  ];
}

function change({ heading, label, link, before, after }) {
  const title = place(heading, label);
  const [old, now] = [before, after].map((text) => text?.match(/\S+\s*/g) ?? []);
  const [keptOld, keptNow] = commonWords(old, now);
  const side = (kind, tag, words, kept) =>
    words.length ? h("td", { class: kind }, marked(words, kept, tag)) : h("td", {}, note(say.absent));
  return h(
    "tbody",
    {},
    title && h("tr", {}, h("th", { colspan: 2, scope: "rowgroup" }, outsideLink(title, link))),
    h("tr", {}, side("old", "del", old, keptOld), side("now", "ins", now, keptNow)),
  );
}

function marked(words, kept, tag) {
  return words.map((word, at) => {
    if (kept.has(at)) return word;
    // The space after a run of changed words is left unmarked.
    return kept.has(at + 1) ? [h(tag, {}, word.trimEnd()), " "] : h(tag, {}, word);
  });
}

/** The positions, on each side, of a longest common subsequence. Very long texts get none. */
function commonWords(old, now) {
  const kept = [new Set(), new Set()];
  if (old.length * now.length > MOST_WORD_PAIRS) return kept;
  const isSame = (i, j) => old[i].trimEnd() === now[j].trimEnd();
  const longest = Array.from({ length: old.length + 1 }, () => new Uint16Array(now.length + 1));
  for (let i = old.length - 1; i >= 0; i -= 1) {
    for (let j = now.length - 1; j >= 0; j -= 1) {
      longest[i][j] = isSame(i, j) ? longest[i + 1][j + 1] + 1 : Math.max(longest[i + 1][j], longest[i][j + 1]);
    }
  }
  for (let i = 0, j = 0; i < old.length && j < now.length; ) {
    if (isSame(i, j)) {
      kept[0].add(i++);
      kept[1].add(j++);
    } else if (longest[i + 1][j] >= longest[i][j + 1]) i += 1;
    else j += 1;
  }
  return kept;
}
