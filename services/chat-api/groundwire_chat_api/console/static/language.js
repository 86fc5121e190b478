// English or Spanish. Each module keeps its own phrases; a change of language reloads the page.

const STORED = "groundwire.console.language";
const TIME_UNITS = { day: 86_400, hour: 3_600, minute: 60 };

export const language = /^es/i.test(localStorage.getItem(STORED) ?? navigator.language) ? "es" : "en";
const locale = navigator.language.startsWith(language) ? navigator.language : language;

export function switchLanguage() {
  localStorage.setItem(STORED, language === "es" ? "en" : "es");
  location.reload();
}

/** From `{ name: [english, spanish] }`. A phrase that takes values is a function. */
export function phrases(pairs) {
  const side = language === "es" ? 1 : 0;
  return Object.fromEntries(Object.entries(pairs).map(([name, pair]) => [name, pair[side]]));
}

export function number(value, options = {}) {
  return value === null || value === undefined ? "–" : value.toLocaleString(locale, options);
}

export const decimal = (value) => number(value, { minimumFractionDigits: 2, maximumFractionDigits: 2 });
export const percent = (share) => number(share, { style: "percent" });
export const milliseconds = (value) => number(value, { style: "unit", unit: "millisecond" });

export function day(isoDate) {
  return new Date(isoDate).toLocaleDateString(locale, { day: "numeric", month: "short", timeZone: "UTC" });
}

export function moment(isoTime) {
  return new Date(isoTime).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" });
}

export function fromNow(isoTime) {
  const seconds = (new Date(isoTime) - Date.now()) / 1000;
  const [unit, size] = Object.entries(TIME_UNITS).find(([, each]) => Math.abs(seconds) >= each) ?? [];
  const format = new Intl.RelativeTimeFormat(locale, { numeric: "auto" });
  return unit ? format.format(Math.trunc(seconds / size), unit) : format.format(0, "second");
}

/** The API's constants, as people read them. */
export const names = phrases({
  FOLDER: ["Folder", "Carpeta"],
  BLOB: ["File storage", "Almacén de archivos"],
  SANITY: ["Sanity", "Sanity"],
  WEB: ["Web pages", "Páginas web"],
  RSS: ["Feeds", "Canales RSS"],
  SOCIAL: ["Social accounts", "Redes sociales"],
  MANUAL: ["Uploads", "Archivos subidos"],
  public: ["Public", "Pública"],
  staff: ["Staff only", "Solo el personal"],
  watch: ["Alerts only", "Solo alertas"],
  PENDING: ["Pending", "Pendiente"],
  INDEXED: ["Indexed", "Indexado"],
  FAILED: ["Failed", "Fallido"],
  OUTDATED: ["Outdated", "Desactualizado"],
  LOW: ["Low", "Baja"],
  MEDIUM: ["Medium", "Media"],
  HIGH: ["High", "Alta"],
  CRITICAL: ["Critical", "Crítica"],
  COMPLAINT: ["Complaint", "Queja"],
  POLICY_CHANGE: ["Rule change", "Cambio de norma"],
  SYSTEM_ERROR: ["System error", "Error del sistema"],
  MENTION: ["Mention", "Mención"],
  POSITIVE: ["Positive", "Positiva"],
  NEUTRAL: ["Neutral", "Neutra"],
  NEGATIVE: ["Negative", "Negativa"],
  Default: ["General", "General"],
  Explorer: ["Explorer", "Explorador"],
  Builder: ["Builder", "Constructor"],
  Engineer: ["Engineer", "Ingeniero"],
});
