// Runs when the script loads. bundle.py provides STYLES.
import { GroundwireChat } from "./element.js";
import { ATTRIBUTES } from "./options.js";

const TAG = "groundwire-chat";
const script = document.currentScript;

/** Adds the widget, with the script tag's `data-` attributes, unless the page places it itself. */
function addToPage() {
  if (!script || "manual" in script.dataset || document.querySelector(TAG)) return;
  const element = document.createElement(TAG);
  for (const name of ATTRIBUTES) {
    if (name in script.dataset) element.setAttribute(name, script.dataset[name]);
  }
  document.body.append(element);
}

if (!customElements.get(TAG)) {
  GroundwireChat.defaultGateway = new URL(".", script?.src || location.origin).href;
  GroundwireChat.styleSheet = new CSSStyleSheet();
  GroundwireChat.styleSheet.replaceSync(STYLES);
  customElements.define(TAG, GroundwireChat);
}
if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", addToPage);
else addToPage();
