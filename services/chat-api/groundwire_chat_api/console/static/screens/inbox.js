// The list of alerts, beside the one that is open.
import { list } from "../api.js";
import { badge, badgeOf, card, dotted, empty, field, h, heading, linkButton, named, note, pager, redraw, requery, row, select, time } from "../elements.js";
import { names, phrases } from "../language.js";
import { watch } from "../live.js";
import { showAlert } from "./alert.js";

const say = phrases({
  title: ["Inbox", "Bandeja"],
  lead: ["Complaints, rule changes and faults, as they happen.", "Quejas, cambios de normas y fallos, según ocurren."],
  show: ["Show", "Mostrar"],
  statuses: [{ pending: "Pending", acknowledged: "Acknowledged", all: "All" }, { pending: "Pendientes", acknowledged: "Atendidas", all: "Todas" }],
  type: ["Type", "Tipo"],
  any: ["Any", "Todos"],
  acknowledged: ["Acknowledged", "Atendida"],
  none: ["No alerts here", "Aquí no hay alertas"],
  noneAdvice: ["New ones arrive by themselves. To get some, watch a web page, a feed or a social account.", "Las nuevas llegan solas. Para recibirlas, vigile una página web, un canal o una red social."],
  addSource: ["Add a source", "Añadir una fuente"],
  choose: ["No alert is open", "No hay ninguna alerta abierta"],
  chooseAdvice: ["Choose one from the list to see its evidence.", "Elija una de la lista para ver sus detalles."],
});

// Outside the screen, so that the filters last from one alert to the next.
const query = { status: "pending", type: "", limit: 25, offset: 0 };

export async function showInbox(signal, openId) {
  const listing = h("div", { class: "stack" });
  function draw({ items, total }) {
    const lines = h("ul", { class: "alerts" }, items.map((alert) => line(alert, openId)));
    redraw(listing, total ? [lines, pager(query, total)] : empty(say.none, say.noneAdvice, linkButton(say.addSource, "#/sources/new")));
  }
  const [detail] = await Promise.all([
    openId ? showAlert(signal, openId) : card(null, empty(say.choose, say.chooseAdvice)),
    watch(signal, 15, () => list("alerts", query), draw),
  ]);
  const filter = (name, options) => select(options, query[name], { onchange: ({ target }) => requery(query, { [name]: target.value }) });
  const filters = row(
    field(say.show, filter("status", say.statuses)),
    field(say.type, filter("type", { "": say.any, ...named("COMPLAINT", "POLICY_CHANGE", "MENTION", "SYSTEM_ERROR") })),
  );
  const panes = h("div", { class: "panes" }, card(null, filters, listing), detail);
  return h("div", { class: openId ? "stack inbox open" : "stack inbox" }, heading(say.title, say.lead), panes);
}

function line(alert, openId) {
  const state = alert.acknowledged_at ? badge(say.acknowledged, "good") : badgeOf(alert.priority);
  const link = h(
    "a",
    { href: `#/inbox/${alert.id}`, "aria-current": alert.id === openId && "true" },
    row(state, note(dotted(names[alert.type], time(alert.created_at)))),
    h("strong", {}, alert.title),
    alert.type !== "POLICY_CHANGE" && note(alert.content),
  );
  return h("li", {}, link);
}
