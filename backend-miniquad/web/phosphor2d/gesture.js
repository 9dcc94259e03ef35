// Browsers allow sound and fullscreen only after a gesture, and warn of an attempt without one.

import * as run from "./run.js";

/** Whether the player has just pressed, clicked or tapped. A browser that cannot tell is simply tried. */
export function hasGesture() {
  return navigator.userActivation?.isActive ?? true;
}

export function onGesture(action) {
  // Not all of these count: Escape does not, and a touch counts only as it ends.
  for (const type of ["keydown", "pointerdown", "pointerup", "touchend"]) {
    run.on(window, type, () => hasGesture() && action());
  }
}
