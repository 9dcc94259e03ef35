// The keyboard, the pointer and the focus, passed to miniquad's exports.

import { call, on } from "./run.js";

/** miniquad's numbers for the keys that gl.js gets wrong. */
const KEY_CODES = { Quote: 39, Slash: 47, MetaLeft: 343, MetaRight: 347 };
/** What a US keyboard types on the keys that are not named after it. */
const PUNCTUATION = {
  Minus: "-", Equal: "=", BracketLeft: "[", BracketRight: "]", Backslash: "\\", Semicolon: ";", Quote: "'",
  Backquote: "`", Comma: ",", Period: ".", Slash: "/",
};
/** The back and the forward button. */
const SIDE_BUTTONS = [3, 4];
/** Reload, fullscreen and the developer tools. */
const BROWSER_KEYS = ["F5", "F11", "F12"];
const TOUCH_PHASES = {
  pointerdown: SAPP_EVENTTYPE_TOUCHES_BEGAN,
  pointermove: SAPP_EVENTTYPE_TOUCHES_MOVED,
  pointerup: SAPP_EVENTTYPE_TOUCHES_ENDED,
  pointercancel: SAPP_EVENTTYPE_TOUCHES_CANCELED,
};
/** One notch of the wheel in each `deltaMode`: pixels, lines and pages. */
const NOTCH = [100, 3, 1];
/** `Platform::WHEEL_NOTCH`. */
const STEPS_PER_NOTCH = 1000;

const heldKeys = new Set();
let heldButtons = 0;
let debugging = false;

export const imports = { set_debugging: (on) => (debugging = on !== 0) };

export function listen() {
  // A finger plays the game instead of scrolling the page.
  canvas.style.touchAction = "none";
  on(canvas, "keydown", keyDown);
  on(canvas, "keyup", keyUp);
  for (const type of Object.keys(TOUCH_PHASES)) on(canvas, type, pointer);
  on(canvas, "wheel", wheel);
  on(canvas, "contextmenu", (event) => event.preventDefault());
  // Or the browser would leave the page.
  on(canvas, "mouseup", (event) => SIDE_BUTTONS.includes(event.button) && event.preventDefault());
  // Only some browsers tell the layout, and not to every frame. Elsewhere a key is named when it is first pressed.
  navigator.keyboard?.getLayoutMap().then((layout) => layout.forEach((name, code) => nameKey(code, name)), () => {});
  on(canvas, "focus", () => call("focus", true));
  on(canvas, "blur", loseFocus);
  on(document, "visibilitychange", () => {
    if (document.hidden) loseFocus();
    else if (document.hasFocus() && document.activeElement === canvas) call("focus", true);
  });
}

function loseFocus() {
  // The engine releases them itself.
  heldKeys.clear();
  heldButtons = 0;
  call("focus", false);
}

function setKey(code, down) {
  heldKeys[down ? "add" : "delete"](code);
  if (code === "Backquote") call("phosphor2d_grave_key", down);
  else call(down ? "key_down" : "key_up", KEY_CODES[code] ?? into_sapp_keycode(code), 0, false);
}

function nameKey(code, name) {
  const us = PUNCTUATION[code] ?? code.match(/^(?:Key|Digit)(.)$/)?.[1].toLowerCase();
  if (us && [...name].length === 1) call("phosphor2d_key_named", us.codePointAt(0), name.toLowerCase().codePointAt(0));
}

function keyDown(event) {
  if (!event.shiftKey && !event.altKey && !event.getModifierState("AltGraph")) nameKey(event.code, event.key);
  // Windows reports AltGr as Control with Alt.
  const shortcut = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
  // The debugger rewinds with F5.
  const forBrowser = BROWSER_KEYS.includes(event.code) && !(debugging && event.code === "F5");
  if (!shortcut && !event.altKey && !forBrowser) event.preventDefault();
  setKey(event.code, true);
  // Other keys have names, such as "Enter".
  if (!shortcut && [...event.key].length === 1) call("key_press", event.key.codePointAt(0));
}

function keyUp(event) {
  setKey(event.code, false);
  // macOS reports no release while Command is down.
  if (event.key === "Meta") heldKeys.forEach((code) => setKey(code, false));
}

function pointer(event) {
  const box = canvas.getBoundingClientRect();
  const x = ((event.clientX - box.left) * canvas.width) / box.width;
  const y = ((event.clientY - box.top) * canvas.height) / box.height;
  if (event.type === "pointerdown") {
    canvas.focus({ preventScroll: true });
    // So that a release outside the canvas is seen.
    canvas.setPointerCapture(event.pointerId);
  }
  if (event.pointerType === "touch") {
    call("touch", TOUCH_PHASES[event.type], event.pointerId, x, y);
    return;
  }
  call("mouse_move", Math.floor(x), Math.floor(y));
  // A second button comes as a move, so the masks are compared. Their bits are in miniquad's order.
  for (const button of [0, 1, 2, ...SIDE_BUTTONS]) {
    const down = event.buttons & (1 << button);
    if (down === (heldButtons & (1 << button))) continue;
    if (SIDE_BUTTONS.includes(button)) call("phosphor2d_side_button", SIDE_BUTTONS.indexOf(button), down);
    else call(down ? "mouse_down" : "mouse_up", Math.floor(x), Math.floor(y), button);
  }
  heldButtons = event.buttons;
}

function wheel(event) {
  // That is the browser's zoom.
  if (event.ctrlKey) return;
  event.preventDefault();
  const scale = STEPS_PER_NOTCH / NOTCH[event.deltaMode];
  call("mouse_wheel", Math.round(event.deltaX * scale), Math.round(-event.deltaY * scale));
}
