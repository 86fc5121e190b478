// Builds DOM nodes. No string is ever parsed as HTML, so text stays text.

const SAFE_PROTOCOLS = ["http:", "https:", "mailto:", "tel:"];

/** `h("p", { class: "note", onclick }, "text", child)`. What is null or false is left out. */
export function h(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name.slice("on".length), value);
    else if (isPresent(value)) node.setAttribute(name, value === true ? "" : value);
  }
  return fill(node, children);
}

/** Replaces a node's children, which are given as to `h`. */
export function fill(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter(isPresent));
  return node;
}

/** An absolute address as a URL, or null if it is not one that a link may lead to. */
export function safeUrl(address) {
  try {
    const url = new URL(address);
    return SAFE_PROTOCOLS.includes(url.protocol) ? url : null;
  } catch {
    return null;
  }
}

function isPresent(value) {
  return value !== null && value !== undefined && value !== false;
}
