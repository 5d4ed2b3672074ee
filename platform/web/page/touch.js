// The on-screen stick and buttons, which act as the first player's pad.

import { element } from "./dialogs.js";

/** The share of the stick's radius at which it is fully tilted. */
const REACH = 0.6;

/**
 * Adds one. They show from the first touch on.
 * @param {string} label
 * @param {string} key
 * @param {import("./bridge.js").Send} send
 * @param {AbortSignal} signal
 */
export function addTouchControl(label, key, send, signal) {
  const control = element("touch").appendChild(document.createElement("div"));
  const firstAxis = ["left_stick", "right_stick"].indexOf(key) * 2;
  const knob = control.appendChild(document.createElement("div"));
  knob.textContent = label;
  control.classList.toggle("stick", firstAxis >= 0);
  let isDown = false;

  /** @param {PointerEvent} event */
  function follow(event) {
    event.preventDefault();
    if (event.type !== "pointermove") isDown = event.type === "pointerdown";
    if (firstAxis < 0) {
      control.classList.toggle("down", isDown);
      send("pad-button", key, [1, Number(isDown)]);
      return;
    }
    const { x, y, width } = control.getBoundingClientRect();
    const reach = (REACH * width) / 2;
    const offset = [event.clientX - x - width / 2, event.clientY - y - width / 2];
    const tilt = offset.map((side) => (isDown ? side / Math.max(reach, Math.hypot(...offset)) : 0));
    knob.style.translate = tilt.map((side) => `${side * reach}px`).join(" ");
    tilt.forEach((value, axis) => send("pad-axis", "", [1, firstAxis + axis, value]));
  }

  for (const type of /** @type {const} */ (["pointerdown", "pointermove", "pointerup", "pointercancel"])) {
    control.addEventListener(type, follow);
  }
  addEventListener("pointerdown", (event) => (element("touch").hidden &&= event.pointerType !== "touch"), { signal });
  signal.addEventListener("abort", () => control.remove());
}
