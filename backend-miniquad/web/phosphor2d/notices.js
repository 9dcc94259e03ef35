// The console, and the panel in which the player sees errors and downloads.

import { text } from "./bridge.js";

const panel = document.querySelector("#notices") ?? document.body.appendChild(document.createElement("div"));
let failed = false;

function add(tag, properties) {
  return panel.appendChild(Object.assign(document.createElement(tag), properties));
}

export function clear() {
  panel.replaceChildren();
}

export function say(message) {
  add("p", { textContent: message });
}

export function error(message) {
  failed = true;
  console.error(message);
  add("p", { textContent: message, className: "error" });
}

export function hasError() {
  return failed;
}

export function offer(name, blob) {
  add("a", { textContent: `Download ${name}`, download: name, href: URL.createObjectURL(blob) });
}

/** Returns a function that takes the button away. */
export function button(label, onclick) {
  const element = add("button", { textContent: label, onclick });
  return () => element.remove();
}

export const imports = {
  log: (level, address, length) => [console.log, console.info, console.warn, error][level](text(address, length)),
};
