// One question and its answer, as the reader sees them.
import { citationCards, citationMarker } from "./citations.js";
import { fill, h } from "./dom.js";
import { icon, iconButton } from "./icons.js";
import { renderMarkdown } from "./markdown.js";

const COPIED_MS = 2000;

/** `view` holds the texts and the conversation, and what to do on a retry or a followed link. */
export function renderExchange(exchange, view) {
  const { texts } = view;
  const { id, question, selection, notice, citations, problem } = exchange;
  return h(
    "article",
    { class: "exchange" },
    h("p", { class: "unseen" }, texts.asked),
    selection && h("blockquote", { class: "asked-about", dir: "auto" }, selection.text),
    h("p", { class: "question", dir: "auto" }, question),
    h("p", { class: "unseen" }, texts.answered),
    renderAnswer(exchange, view),
    notice !== "" && safetyNotice(exchange, texts),
    id && citationCards(citations, view),
    id && answerTools(exchange, view),
    problem && problemNote(problem, texts, view.onRetry),
  );
}

export function renderAnswer({ content, citations, language, id, isAnswering }, view) {
  const { texts } = view;
  // Citations follow the text, so until the end any marker may be a real one.
  const marker = (n) => (!id || citations[n - 1] ? citationMarker(n, citations[n - 1], view) : null);
  const codeTools = (code) => copyButton(code, texts);
  const waiting = () => h("p", { class: "waiting" }, texts.answering);
  return h(
    "div",
    { class: "answer prose", lang: language, dir: "auto", "aria-busy": String(isAnswering) },
    isAnswering && !content ? waiting() : renderMarkdown(content, { marker, codeTools }),
  );
}

export function problemNote(problem, texts, onRetry) {
  const retry = h("button", { type: "button", onclick: onRetry }, icon("retry"), texts.retry);
  const message = h("p", {}, texts.problems[problem.kind](problem));
  return h("div", { class: "problem" }, message, onRetry && retry);
}

function safetyNotice({ notice, language }, texts) {
  return h(
    "div",
    { class: "notice", role: "note", "aria-label": texts.notice },
    icon("warning"),
    h("div", { class: "prose", lang: language }, renderMarkdown(notice)),
  );
}

function answerTools(exchange, { texts, conversation }) {
  const result = h("span", { role: "status" });
  const votes = exchange.takesVotes ? ["up", "down"] : [];
  const buttons = votes.map((vote) => iconButton(vote, texts[vote], () => cast(vote)));

  function showVote() {
    buttons.forEach((button, n) => button.setAttribute("aria-pressed", votes[n] === exchange.vote));
  }

  async function cast(vote) {
    try {
      await conversation.vote(exchange, vote === exchange.vote ? null : vote);
      fill(result, exchange.vote && texts.voted);
    } catch {
      fill(result, texts.voteFailed);
    }
    showVote();
  }

  showVote();
  return h("div", { class: "tools" }, copyButton(withSources(exchange), texts), buttons, result);
}

function withSources({ content, notice, citations }) {
  const sources = citations.map(({ link, title }, index) => `[${index + 1}] ${link ?? title}`);
  return `${content}${notice}\n\n${sources.join("\n")}`.trim();
}

/** A page that is not served securely has no clipboard, and so no button. */
function copyButton(text, texts) {
  const show = (name, label) => {
    fill(button, icon(name));
    button.title = button.ariaLabel = label;
  };
  const button = iconButton("copy", texts.copy, async () => {
    await navigator.clipboard.writeText(text);
    show("check", texts.copied);
    setTimeout(() => show("copy", texts.copy), COPIED_MS);
  });
  return navigator.clipboard && button;
}
