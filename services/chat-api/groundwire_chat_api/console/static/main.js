// The frame around the screens, and the routes between them.
import { ApiError, list, token } from "./api.js";
import { empty, fill, h, linkButton, svg, toast } from "./elements.js";
import { language, number, phrases, switchLanguage } from "./language.js";
import { listenForAlerts, news, watch } from "./live.js";
import { showDocument } from "./screens/document.js";
import { showInbox } from "./screens/inbox.js";
import { showInsights } from "./screens/insights.js";
import { showOverview } from "./screens/overview.js";
import { showPlayground } from "./screens/playground.js";
import { signInForm } from "./screens/sign-in.js";
import { showSourceForm } from "./screens/source-form.js";
import { showSource } from "./screens/source.js";
import { showSources } from "./screens/sources.js";

const SECTION_ICONS = {
  overview: "M3 12h4l3-8 4 16 3-8h4",
  sources: "M12 3l9 5-9 5-9-5zM3 12.5l9 5 9-5M3 17l9 5 9-5",
  inbox: "M3 13l3-8h12l3 8v6H3zM3 13h5l1.5 3h5l1.5-3h5",
  playground: "M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13zM15.5 15.5L21 21",
  insights: "M5 20v-8M12 20V4M19 20V9",
};
const ROUTES = [
  [/^overview$/, showOverview],
  [/^sources$/, showSources],
  [/^sources\/new$/, showSourceForm],
  [/^sources\/([\w-]+)$/, showSource],
  [/^sources\/([\w-]+)\/edit$/, showSourceForm],
  [/^sources\/[\w-]+\/([\w-]+)$/, showDocument],
  [/^inbox(?:\/([\w-]+))?$/, showInbox],
  [/^playground$/, showPlayground],
  [/^insights$/, showInsights],
];

const say = phrases({
  overview: ["Overview", "Resumen"],
  sources: ["Sources", "Fuentes"],
  inbox: ["Inbox", "Bandeja"],
  playground: ["Playground", "Pruebas"],
  insights: ["Insights", "Análisis"],
  otherLanguage: ["Español", "English"],
  tryChat: ["Try the chat", "Probar el chat"],
  signOut: ["Sign out", "Salir"],
  newAlert: ["New alert: ", "Nueva alerta: "],
  stale: ["What you see may be out of date.", "Lo que ve puede estar desactualizado."],
  missing: ["There is nothing here", "Aquí no hay nada"],
  missingAdvice: ["It may have been deleted, or the link is incomplete.", "Puede que se haya eliminado o que el enlace esté incompleto."],
  failed: ["This could not be loaded", "No se pudo cargar"],
  retry: ["Try again", "Reintentar"],
});

const main = h("main", { tabindex: -1 });
const pending = h("span", { class: "count" });
const links = Object.entries(SECTION_ICONS).map(([name, d]) => {
  const icon = svg("svg", { viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d }));
  return h("a", { href: `#/${name}` }, icon, say[name], name === "inbox" && pending);
});
let leaving = new AbortController();

async function route() {
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  const path = location.hash.replace(/^#\/?|\/$/g, "") || "overview";
  const [section] = path.split("/");
  for (const link of links) link.ariaCurrent = link.hash === `#/${section}` ? "page" : null;
  document.title = Object.hasOwn(SECTION_ICONS, section) ? `${say[section]} · Groundwire` : "Groundwire";
  const screen = await screenAt(path, signal).catch(failure);
  if (signal.aborted) return;
  fill(main, screen);
  scrollTo(0, 0);
  (main.querySelector("[data-start]") ?? main).focus({ preventScroll: true });
}

async function screenAt(path, signal) {
  const [pattern, show] = ROUTES.find(([each]) => each.test(path)) ?? [];
  if (!show) throw new ApiError(path, 404);
  return show(signal, pattern.exec(path)[1]);
}

function failure(error) {
  if (!(error instanceof ApiError)) throw error;
  if (error.isRefusal) return signOut();
  if ([404, 422].includes(error.status)) {
    return empty(say.missing, say.missingAdvice, linkButton(say.overview, "#/overview"));
  }
  return empty(say.failed, error.message, h("button", { onclick: route }, say.retry));
}

function signOut() {
  token.forget();
  location.reload();
}

/** The link that `groundwire demo` prints. A fragment never reaches a server or its logs. */
function takeTokenFromLink() {
  const [, given] = /^#token=(.+)/.exec(location.hash) ?? [];
  if (!given) return false;
  token.forget();
  token.keep(given, true);
  history.replaceState(null, "", "#/overview");
  return true;
}

function brand() {
  return h("strong", { class: "brand" }, h("img", { src: "console/icon.svg", alt: "" }), "Groundwire");
}

function languageButton() {
  const lang = language === "es" ? "en" : "es";
  return h("button", { class: "quiet", lang, onclick: switchLanguage }, say.otherLanguage);
}

function start() {
  const banner = h("p", { class: "problem banner", role: "alert" });
  const tools = h(
    "div",
    { class: "tools" },
    h("a", { class: "button quiet", href: "./" }, say.tryChat),
    languageButton(),
    h("button", { class: "quiet", onclick: signOut }, say.signOut),
  );
  const side = h("header", { class: "side" }, brand(), h("nav", {}, links), tools);
  fill(document.body, side, h("div", { class: "page" }, banner, main), h("div", { class: "toasts", role: "status" }));

  news.addEventListener("fault", ({ detail: error }) => {
    if (error?.isRefusal) return signOut();
    const text = error ? `${error.message} ${say.stale}` : "";
    if (banner.textContent !== text) fill(banner, text || null);
  });
  news.addEventListener("alert", ({ detail: alert }) => {
    toast([say.newAlert, h("a", { href: `#/inbox/${alert.id}` }, alert.title)]);
  });
  addEventListener("hashchange", route);
  listenForAlerts();
  route();
  const countPending = async () => (await list("alerts", { limit: 1 })).total;
  const showPending = (total) => fill(pending, total > 0 && number(total));
  watch(new AbortController().signal, 15, countPending, showPending).catch(failure);
}

document.documentElement.lang = language;
takeTokenFromLink();
addEventListener("hashchange", () => takeTokenFromLink() && location.reload());
if (token.read()) start();
else fill(document.body, h("main", { class: "sign-in" }, brand(), signInForm(start), languageButton()));
