import { h } from "./dom.js";

const ICON_PATHS = {
  chat: "M7 4h10a4 4 0 0 1 4 4v5a4 4 0 0 1-4 4h-5l-5 4v-4a4 4 0 0 1-4-4V8a4 4 0 0 1 4-4zM8 8.5h8M8 12.5h5",
  check: "M5 12.5l4.5 4.5L19 7",
  close: "M6 6l12 12M18 6L6 18",
  copy: "M11 9h7a2 2 0 0 1 2 2v7a2 2 0 0 1-2 2h-7a2 2 0 0 1-2-2v-7a2 2 0 0 1 2-2zM5 15a2 2 0 0 1-1-2V6a2 2 0 0 1 2-2h7a2 2 0 0 1 2 1",
  down: "M17 13V4h4v9zM17 13l-4 8a3 3 0 0 1-3-3v-3H5a2 2 0 0 1-2-2.4l1.4-7A2 2 0 0 1 6.4 4H17",
  follow: "M7 17L17 7M9 7h8v8",
  new: "M11 4H7a3 3 0 0 0-3 3v10a3 3 0 0 0 3 3h10a3 3 0 0 0 3-3v-4M10 14l.7-3.2L18 3.5 20.5 6l-7.3 7.3z",
  retry: "M20 4v5h-5M19.5 9A8 8 0 1 0 20 13",
  send: "M12 19V5M6 11l6-6 6 6",
  stop: "M8 8h8v8H8zM10 10h4v4h-4zM12 12h0",
  up: "M7 11v9H3v-9zM7 11l4-8a3 3 0 0 1 3 3v3h5a2 2 0 0 1 2 2.4l-1.4 7a2 2 0 0 1-2 1.6H7",
  warning: "M12 3.5l9.5 16.5h-19zM12 10v4M12 17h0",
};

export function icon(name) {
  const [svg, path] = ["svg", "path"].map((tag) =>
    document.createElementNS("http://www.w3.org/2000/svg", tag),
  );
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  path.setAttribute("d", ICON_PATHS[name]);
  svg.append(path);
  return svg;
}

export function iconButton(name, label, onclick) {
  const attributes = { type: "button", class: "icon", title: label, "aria-label": label, onclick };
  return h("button", attributes, icon(name));
}
