// Starts the audio thread, and passes messages to it.

import { describe } from "./bridge.js";
import { notify } from "./dialogs.js";

/**
 * @param {WebAssembly.Module} module
 * @param {import("./bridge.js").Send} send
 * @param {AbortSignal} signal
 * @returns {import("./bridge.js").Handlers}
 */
export function audio(module, send, signal) {
  /** @type {MessagePort | undefined} */
  let port;
  /** @type {object[]} */
  const early = [];

  async function start() {
    const context = new AudioContext();
    signal.addEventListener("abort", () => context.close());
    // A browser lets sound start only in answer to a click or a key.
    const follow = () => (document.hidden ? context.suspend() : context.resume());
    for (const type of ["keydown", "pointerdown", "pointerup"]) addEventListener(type, follow, { signal });
    document.addEventListener("visibilitychange", follow, { signal });
    if (!context.audioWorklet) throw new Error("the page must come from https or localhost");
    await context.audioWorklet.addModule(new URL("worklet.js", import.meta.url));
    if (signal.aborted) return;
    const node = new AudioWorkletNode(context, "miniflow", {
      numberOfInputs: 0,
      outputChannelCount: [2],
      processorOptions: module,
    });
    node.connect(context.destination);
    port = node.port;
    port.onmessage = ({ data }) => console.warn(data);
    for (const message of early.splice(0)) port.postMessage(message);
    const report = () => send("audio", "", [Number(context.state === "running")]);
    context.addEventListener("statechange", report, { signal });
    report();
  }

  return {
    "start-audio"() {
      start().catch((error) => signal.aborted || notify(`The game has no sound: ${describe(error)}.`));
    },
    mixer({ text, bytes, numbers }) {
      const message = { text, bytes: bytes.slice(), numbers: numbers.slice() };
      if (port) port.postMessage(message, [message.bytes.buffer]);
      else early.push(message);
    },
  };
}
