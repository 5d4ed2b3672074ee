// One run of the game: an instance of its module, and all that the page does for it. See src/host.rs.

import { audio } from "./audio.js";
import { bridge, decode, describe } from "./bridge.js";
import { closeDialog, element, notify, offer, showDialog } from "./dialogs.js";
import { downloads } from "./downloads.js";
import { Pads, listenToKeys, listenToPointer } from "./input.js";
import { addTouchControl } from "./touch.js";
import { webgl } from "./webgl.js";

/**
 * @typedef {import("./bridge.js").Send} Send
 * @typedef {{
 *   module: WebAssembly.Module,
 *   content: Uint8Array,
 *   storage: import("./storage.js").Storage,
 *   flags: string[],
 *   files: Map<string, Uint8Array>,
 * }} Start
 */

const canvas = /** @type {HTMLCanvasElement} */ (element("canvas"));
/** By the level's number in Rust's `log`. */
const LOG = /** @type {const} */ (["log", "error", "warn", "info", "debug", "debug"]);
/** @type {[string, () => void]} */
const RESTART = ["Start again", () => location.reload()];

/**
 * Scripts and tests can watch this attribute of the body.
 * @param {"loading" | "running" | "ended" | "failed"} state
 */
export function setState(state) {
  if (document.body.dataset.state !== state) document.body.dataset.state = state;
}

/** @type {(width: number, height: number) => void} */
function resize(width, height) {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
}

/**
 * @param {Send} send
 * @param {AbortSignal} signal
 * @returns {import("./bridge.js").Handlers}
 */
function fullscreen(send, signal) {
  let isWanted = false;
  function follow() {
    if (!isWanted && document.fullscreenElement) document.exitFullscreen();
    // A browser allows it only after a click or a key, so a stored setting waits for the first.
    if (isWanted && !document.fullscreenElement && document.fullscreenEnabled && navigator.userActivation.isActive) {
      document.documentElement.requestFullscreen().catch((error) => notify(`No fullscreen: ${describe(error)}`));
    }
  }
  for (const type of ["keyup", "pointerup"]) addEventListener(type, follow, { signal });
  const notice = () => isWanted && !document.fullscreenElement && send("toggle-fullscreen");
  document.addEventListener("fullscreenchange", notice, { signal });
  return {
    fullscreen({ numbers: [is] }) {
      isWanted = is !== 0;
      follow();
    },
  };
}

/**
 * @param {Start} start
 * @returns {Promise<{ send: Send, stop: () => void }>}
 */
export async function play({ module, content, storage, flags, files }) {
  const controller = new AbortController();
  const [signal, pads] = [controller.signal, new Pads()];
  /** @type {[string, () => void][]} */
  const crashChoices = [RESTART];
  let panic = "";

  /** @param {() => void} call */
  function guard(call) {
    if (signal.aborted) return;
    try {
      call();
    } catch (error) {
      controller.abort();
      try {
        instance.send("trapped");
      } finally {
        console.error(panic || describe(error));
        showDialog("The game has crashed", panic || describe(error), crashChoices);
        setState("failed");
      }
    }
  }
  /** @type {Send} */
  const send = (...message) => guard(() => instance.send(...message));

  const { imports, attach } = bridge(
    {
      ...webgl(canvas),
      ...audio(module, send, signal),
      ...downloads(send, signal),
      ...fullscreen(send, signal),
      ...storage.handlers(),
      arguments: () => flags.join("\n"),
      content: () => content,
      date: () => String(Date.now()),
      file({ text }) {
        if (!files.has(text)) throw new Error("a page reads only the files that its address names");
        return files.get(text);
      },
      title: ({ text }) => void (document.title = text),
      log: ({ text, numbers: [level] }) => console[LOG[level]](text),
      print: ({ text }) => console.log(text),
      notify: ({ text }) => notify(text),
      resize: ({ numbers: [width, height] }) => resize(width, height),
      offer: ({ text, bytes }) => offer(text, bytes.slice()),
      "offer-canvas": ({ text }) => canvas.toBlob((blob) => blob && offer(text, blob)),
      "touch-control": ({ text, bytes }) => addTouchControl(text, decode(bytes), send, signal),
      rumble: ({ numbers: [player, strength, duration] }) => pads.rumble(player, strength, duration),
      // A focused field brings up the input method, or a phone's keyboard.
      "text-input": ({ numbers: [isOn] }) => (isOn ? element("typing") : canvas).focus({ preventScroll: true }),
      drawn({ numbers: [isShown] }) {
        element("progress").removeAttribute("value");
        element("loading").hidden = isShown !== 0;
        element("menu").hidden = false;
        if (isShown) setState("running");
      },
      imported: ({ text }) =>
        showDialog("The save is here", `It is in the slot "${text}". The game may list it only once it starts again.`, [
          RESTART,
          ["Back to the game", closeDialog],
        ]),
      panic: ({ text }) => void (panic = text),
      "crash-replay"({ text, bytes }) {
        const replay = bytes.slice();
        crashChoices.unshift(["Download a replay for the game's makers", () => offer(text, replay)]);
      },
      ended() {
        controller.abort();
        showDialog(document.title, "The game has ended.", [RESTART]);
        setState("ended");
      },
      failed({ text }) {
        controller.abort();
        console.error(text);
        showDialog("The game cannot go on", text, [RESTART]);
        setState("failed");
      },
    },
    () => performance.now(),
  );
  const instance = attach(await WebAssembly.instantiate(module, imports));

  closeDialog();
  setState("loading");
  listenToKeys(send, signal);
  listenToPointer(canvas, send, signal);
  document.addEventListener("visibilitychange", () => send("hidden", "", [Number(document.hidden)]), { signal });
  // Without preventDefault the browser would not restore it.
  canvas.addEventListener("webglcontextlost", (event) => (event.preventDefault(), send("context-lost")), { signal });
  canvas.addEventListener("webglcontextrestored", () => send("context-restored"), { signal });
  signal.addEventListener("abort", () => (element("menu").hidden = true));
  guard(instance.main);

  const isHeadless = flags.includes("--headless");
  // Unlike a timer, a message is not held back for some milliseconds.
  const { port1, port2 } = new MessageChannel();
  function frame() {
    if (signal.aborted) return;
    if (isHeadless) port2.postMessage(null);
    else requestAnimationFrame(frame);
    resize(Math.round(canvas.clientWidth * devicePixelRatio), Math.round(canvas.clientHeight * devicePixelRatio));
    pads.poll(send);
    send("frame", "", [canvas.width, canvas.height]);
  }
  port1.onmessage = frame;
  frame();
  return { send, stop: () => controller.abort() };
}
