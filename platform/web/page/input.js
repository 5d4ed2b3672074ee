// The keyboard, the mouse, touch and pads. See src/input.rs.

import { element } from "./dialogs.js";

/** @typedef {import("./bridge.js").Send} Send */

/** The keys whose `code` is not the engine's name for them, as the rules of `keyName` leave it. */
const KEYS = new Map([
  ["Equal", "equals"],
  ["Quote", "apostrophe"],
  ["Backquote", "grave"],
  ["IntlBackslash", "iso_backslash"],
  ["ContextMenu", "menu"],
  ["LeftControl", "left_ctrl"],
  ["RightControl", "right_ctrl"],
  ["LeftMeta", "left_super"],
  ["RightMeta", "right_super"],
  ["kpAdd", "kp_plus"],
  ["kpSubtract", "kp_minus"],
  ["kpDecimal", "kp_period"],
]);
const MOUSE_BUTTONS = ["mouse_left", "mouse_right", "mouse_middle", "mouse_4", "mouse_5"];
/** In the order of the standard mapping. A number is the axis of a trigger. */
const PAD_BUTTONS = [
  ...["a", "b", "x", "y", "left_shoulder", "right_shoulder", 4, 5, "back", "start"],
  ...["left_stick", "right_stick", "up", "down", "left", "right", "guide"],
];
const PLAYERS = 4;
/** For one step of the wheel, by `deltaMode`: pixels, lines and pages. */
const WHEEL_STEPS = [100, 3, 1];

/** @param {string} code */
function keyName(code) {
  const name = code
    .replace(/^(Key|Digit|Arrow)/, "")
    .replace(/^Numpad/, "kp")
    .replace(/^(.+)(Left|Right)$/, "$2$1");
  return KEYS.get(name) ?? name;
}

/**
 * @param {Send} send
 * @param {AbortSignal} signal
 */
export function listenToKeys(send, signal) {
  const typing = /** @type {HTMLInputElement} */ (element("typing"));
  /** @type {Map<string, string>} */
  const layout = new Map();
  /** @type {(character: string, code: string) => void} */
  function learn(character, code) {
    if (layout.get(code) === character) return;
    layout.set(code, character);
    send("keymap", [...layout].map(([code, character]) => `${keyName(code)} ${character}`).join("\n"));
  }
  // Only Chromium tells the layout, and not to a frame. Elsewhere each key shows its character when pressed.
  const { keyboard } = /** @type {{ keyboard?: { getLayoutMap(): Promise<Map<string, string>> } }} */ (navigator);
  keyboard?.getLayoutMap().then((all) => all.forEach(learn), () => {});

  /** @param {KeyboardEvent} event */
  function press(event) {
    if (!element("dialog").hidden || event.isComposing) return;
    const isShortcut = (event.ctrlKey && !event.altKey) || event.metaKey;
    const isText = [...event.key].length === 1 && !isShortcut;
    if (isText && event.code && !event.shiftKey && !event.altKey && !event.getModifierState("AltGraph")) {
      learn(event.key.toLowerCase(), event.code);
    }
    send("key-down", keyName(event.code || event.key), [Number(event.repeat)]);
    // The field for typing reports its own text, which may come from an input method.
    if (isText && event.target === typing) return;
    if (isText) send("text", event.key);
    if (!isShortcut && !["F5", "F12"].includes(event.code)) event.preventDefault();
  }
  function passText() {
    if (typing.value) send("text", typing.value);
    typing.value = "";
  }
  addEventListener("keydown", press, { signal });
  addEventListener("keyup", (event) => send("key-up", keyName(event.code || event.key)), { signal });
  addEventListener("blur", () => send("focus-lost"), { signal });
  typing.addEventListener("input", (event) => /** @type {InputEvent} */ (event).isComposing || passText(), { signal });
  typing.addEventListener("compositionend", passText, { signal });
}

/**
 * A finger is the left button.
 * @param {HTMLCanvasElement} canvas
 * @param {Send} send
 * @param {AbortSignal} signal
 */
export function listenToPointer(canvas, send, signal) {
  let held = 0;
  /** @param {PointerEvent} event */
  function follow(event) {
    if (!event.isPrimary) return;
    if (event.type === "pointerdown") {
      canvas.setPointerCapture(event.pointerId);
      if (document.activeElement !== element("typing")) canvas.focus();
      event.preventDefault();
    }
    const scale = canvas.width / canvas.clientWidth;
    const point = [event.clientX * scale, event.clientY * scale];
    send("pointer", "", point);
    // A second button comes as a move.
    MOUSE_BUTTONS.forEach((name, bit) => {
      if (((held ^ event.buttons) >> bit) & 1) send("button", name, [...point, (event.buttons >> bit) & 1]);
    });
    held = event.buttons;
  }
  for (const type of /** @type {const} */ (["pointerdown", "pointermove", "pointerup", "pointercancel"])) {
    canvas.addEventListener(type, follow, { signal });
  }
  /** @param {WheelEvent} event */
  function turn(event) {
    event.preventDefault();
    if (event.deltaY) send("wheel", "", [-event.deltaY / WHEEL_STEPS[event.deltaMode]]);
  }
  canvas.addEventListener("wheel", turn, { signal, passive: false });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault(), { signal });
}

/** Gives each pad the lowest free player number. */
export class Pads {
  /** @type {({ index: number, values: number[] } | undefined)[]} */
  seats = Array(PLAYERS).fill(undefined);

  /** @param {Send} send */
  poll(send) {
    const pads = connectedPads();
    this.seats.forEach((seat, number) => {
      if (!seat || pads.some((pad) => pad.index === seat.index)) return;
      this.seats[number] = undefined;
      send("pad-unplugged", "", [number + 1]);
    });
    for (const pad of pads) {
      let number = this.seats.findIndex((seat) => seat?.index === pad.index);
      if (number < 0) number = this.seats.indexOf(undefined);
      if (number < 0) continue;
      if (!this.seats[number]) send("pad-plugged", "", [number + 1, vendor(pad)]);
      const { values } = (this.seats[number] ??= { index: pad.index, values: [] });
      [0, 1, 2, 3, ...PAD_BUTTONS].forEach((control, at) => {
        const value = (at < 4 ? pad.axes[at] : pad.buttons[at - 4]?.value) ?? 0;
        if (value === (values[at] ?? 0)) return;
        values[at] = value;
        if (typeof control === "number") send("pad-axis", "", [number + 1, control, value]);
        else send("pad-button", `pad_${control}`, [number + 1, Math.round(value)]);
      });
    }
  }

  /** @type {(player: number, strength: number, duration: number) => void} */
  rumble(player, strength, duration) {
    const pad = connectedPads().find((pad) => pad.index === this.seats[player - 1]?.index);
    const effect = { duration, strongMagnitude: strength, weakMagnitude: strength };
    // It is refused for a pad with no motor.
    pad?.vibrationActuator?.playEffect("dual-rumble", effect).catch(() => {});
  }
}

/**
 * Its USB vendor id, as Chromium or Firefox write it, or 0.
 * @param {Gamepad} pad
 */
const vendor = (pad) => parseInt(/(?:Vendor: |^(?=\w+-\w+-))([0-9a-f]{1,4})/.exec(pad.id)?.[1] ?? "0", 16);

function connectedPads() {
  try {
    return navigator.getGamepads().filter((pad) => pad !== null);
  } catch {
    // The page that embeds this one does not allow pads, or it is not served securely.
    return [];
  }
}
