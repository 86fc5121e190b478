// Adding or editing a source. The server judges the values, and names any field at fault.
import { get, patch, post } from "../api.js";
import { action, backLink, card, checkbox, field, fill, form, h, heading, linkButton, named, note, problem, row, select } from "../elements.js";
import { phrases } from "../language.js";

const SCHEDULE = ["schedule", "timezone"];
const EXCLUSIONS = ["exclude", "exclude_headings"];
/** By type: the fields that are shown, and those under "More options". */
const CONFIG_FIELDS = {
  WEB: [["urls", "selector", "schedule"], ["sitemap", "timezone", ...EXCLUSIONS]],
  RSS: [["feed_urls", "schedule"], ["selector", "timezone", ...EXCLUSIONS]],
  MANUAL: [[], EXCLUSIONS],
  FOLDER: [["path", "base_url"], ["route_base_path", ...SCHEDULE, ...EXCLUSIONS]],
  BLOB: [["bucket", "prefix", "provider"], ["base_url", ...SCHEDULE, ...EXCLUSIONS]],
  SANITY: [["project_id", "dataset", "query"], ["base_url", ...SCHEDULE, ...EXCLUSIONS]],
  SOCIAL: [["platform", "accounts", "watch", "schedule"], ["timezone"]],
};
const METADATA_FIELDS = ["country", "visa_type", "language", "tags"];
const LISTS = ["urls", "feed_urls", "accounts", "tags", ...EXCLUSIONS];
const REQUIRED = ["path", "bucket", "project_id", "dataset", "query", "feed_urls", "accounts"];
const FIRST_SCHEDULES = { WEB: "0 * * * *", RSS: "0 * * * *", SOCIAL: "*/5 * * * *" };

const say = phrases({
  add: ["Add a source", "Añadir una fuente"],
  edit: ["Edit the source", "Editar la fuente"],
  back: ["Sources", "Fuentes"],
  secrets: ["Keys and tokens go in the server’s environment, never here.", "Las claves y los tokens van en el entorno del servidor, nunca aquí."],
  name: ["Name", "Nombre"],
  type: ["Type", "Tipo"],
  visibility: ["Who gets answers from it", "Quién recibe respuestas de ella"],
  alert: ["Alert when a document changes", "Avisar cuando cambie un documento"],
  more: ["More options", "Más opciones"],
  save: ["Save", "Guardar"],
  cancel: ["Cancel", "Cancelar"],
  preview: ["Preview the first page", "Ver la primera página"],
  needsBrowser: ["This page is empty without JavaScript. Look for a feed or a plain version of it.", "Esta página está vacía sin JavaScript. Busque un canal RSS o una versión sencilla."],
  onePerLine: ["One on each line.", "Un valor por línea."],
  automatic: ["Whichever is set up", "El que esté configurado"],
  mentions: ["Mentions of our accounts", "Menciones de nuestras cuentas"],
  posts: ["Posts of official accounts", "Publicaciones de cuentas oficiales"],
});
const labels = phrases({
  urls: ["Page addresses", "Direcciones de las páginas"],
  sitemap: ["Sitemap", "Mapa del sitio"],
  feed_urls: ["Feed addresses", "Direcciones de los canales"],
  selector: ["Part of the page", "Parte de la página"],
  schedule: ["Schedule", "Horario"],
  timezone: ["Time zone", "Zona horaria"],
  exclude: ["Paths to leave out", "Rutas que se omiten"],
  exclude_headings: ["Headings to leave out", "Apartados que se omiten"],
  path: ["Folder on the server", "Carpeta del servidor"],
  base_url: ["Address for links", "Dirección para los enlaces"],
  route_base_path: ["Docusaurus route base", "Ruta base de Docusaurus"],
  bucket: ["Bucket", "Bucket"],
  prefix: ["Prefix", "Prefijo"],
  provider: ["Provider", "Proveedor"],
  project_id: ["Project id", "Id del proyecto"],
  dataset: ["Dataset", "Conjunto de datos"],
  query: ["GROQ query", "Consulta GROQ"],
  platform: ["Platform", "Plataforma"],
  accounts: ["Accounts", "Cuentas"],
  watch: ["What to read", "Qué leer"],
  country: ["Country", "País"],
  visa_type: ["Visa type", "Tipo de visa"],
  language: ["Language code", "Código de idioma"],
  tags: ["Tags", "Etiquetas"],
});
const hints = phrases({
  selector: ["Optional: a CSS selector, such as main.", "Opcional: un selector CSS, como main."],
  schedule: ["A cron line: 0 * * * * is hourly, and 0 6 * * * is daily at six.", "Una línea cron: 0 * * * * es cada hora y 0 6 * * *, cada día a las seis."],
  timezone: ["Such as America/Mexico_City. UTC if empty.", "Por ejemplo, America/Mexico_City. Si se deja vacía, UTC."],
  path: ["It must lie under GROUNDWIRE_FOLDER_ROOTS.", "Debe estar dentro de GROUNDWIRE_FOLDER_ROOTS."],
  base_url: ["Where readers find it, such as https://docs.example.org.", "Dónde lo encuentran los lectores, como https://docs.example.org."],
});
const CHOICES = {
  provider: { "": say.automatic, s3: "S3", vercel: "Vercel Blob" },
  platform: { twitter: "X", facebook: "Facebook", instagram: "Instagram" },
  watch: { "": say.mentions, posts: say.posts },
};

export async function showSourceForm(_signal, id) {
  const source = id && (await get(`sources/${id}`));
  const back = id ? `#/sources/${id}` : "#/sources";
  const details = h("div", { class: "stack" });
  const showDetails = () => fill(details, detailsOf(source || blank(type.value)));
  const type = select(named(...Object.keys(CONFIG_FIELDS)), source?.type, { disabled: Boolean(id), onchange: showDetails });
  showDetails();

  async function save(values) {
    const definition = {
      name: values.name,
      visibility: values.visibility,
      alert_on_change: Boolean(values.alert_on_change),
      config: changed(values, CONFIG_FIELDS[type.value].flat(), source?.config),
      default_metadata: changed(values, METADATA_FIELDS, source?.default_metadata),
    };
    const saved = await (id ? patch(`sources/${id}`, definition) : post("sources", { ...definition, type: type.value }));
    location.hash = `#/sources/${saved.id}`;
  }
  const fields = [
    field(say.name, h("input", { name: "name", value: source?.name, required: true })),
    field(say.type, type),
    field(say.visibility, select(named("public", "staff", "watch"), source?.visibility, { name: "visibility" })),
    details,
    row(h("button", { class: "primary" }, say.save), linkButton(say.cancel, back)),
  ];
  return h("div", { class: "stack narrow" }, backLink(source?.name ?? say.back, back), heading(id ? say.edit : say.add, say.secrets), card(null, form(save, fields)));
}

function blank(type) {
  const schedule = FIRST_SCHEDULES[type];
  return { type, config: { schedule }, default_metadata: {}, alert_on_change: Boolean(schedule) };
}

function detailsOf({ type, config, default_metadata, alert_on_change }) {
  const [usual, rare] = CONFIG_FIELDS[type].map((names) => names.map((name) => control(name, config[name])));
  const metadata = METADATA_FIELDS.map((name) => control(name, default_metadata[name]));
  return [
    usual,
    type === "WEB" && previewer(),
    checkbox(say.alert, { name: "alert_on_change", checked: alert_on_change }),
    h("details", {}, h("summary", {}, say.more), h("div", { class: "stack" }, rare, metadata)),
  ];
}

function control(name, value) {
  const attributes = { name, required: REQUIRED.includes(name), spellcheck: "false", autocapitalize: "none" };
  if (name in CHOICES) return field(labels[name], select(CHOICES[name], value, { name }));
  if (LISTS.includes(name)) return field(labels[name], h("textarea", attributes, value?.join("\n")), say.onePerLine);
  if (name === "query") return field(labels[name], h("textarea", attributes, value));
  return field(labels[name], h("input", { ...attributes, value }), hints[name]);
}

/** As a merge patch: only what differs from `stored`, with null for what was emptied. */
function changed(values, names, stored = {}) {
  const read = (name) => (LISTS.includes(name) ? linesOf(values[name]) : values[name].trim() || null);
  const differs = ([name, value]) => String(value ?? "") !== String(stored[name] ?? "");
  return Object.fromEntries(names.map((name) => [name, read(name)]).filter(differs));
}

function linesOf(text) {
  return text.split("\n").map((line) => line.trim()).filter(Boolean);
}

function previewer() {
  const shown = h("div", { class: "stack", "aria-live": "polite" });
  async function preview() {
    const { urls, selector } = shown.closest("form").elements;
    const request = { url: linesOf(urls.value)[0] ?? "", selector: selector.value.trim() || null };
    let { id, page } = await post("sources/previews", request);
    while (!page) {
      if (!shown.isConnected) return;
      await new Promise((resolve) => setTimeout(resolve, 1000));
      ({ page } = await get(`sources/previews/${id}`));
    }
    const fault = page.is_javascript_shell ? say.needsBrowser : page.error;
    fill(shown, fault ? problem(fault) : h("blockquote", {}, h("strong", {}, page.title), note(page.text)));
  }
  return [row(action(say.preview, preview)), shown];
}
