// Fetches the game's files.

import { describe } from "./bridge.js";
import { notify } from "./dialogs.js";
import { unpack } from "./lzma.js";

/** Milliseconds before each further attempt. */
const PAUSES = [300, 1000, 3000];
/** Milliseconds after which a file that the game can play without is tried afresh. */
const LONG_PAUSE = 10_000;

/** @param {number} milliseconds */
const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/**
 * Files named `.bin` are gzipped and `.lzma` are packed further, since many hosts compress nothing.
 * @param {string} address
 * @param {(bytes: number) => void} [progress]
 */
export async function download(address, progress) {
  for (let attempt = 0; ; attempt++) {
    try {
      const response = await fetch(address);
      if (!response.ok || !response.body) throw new Error(`the server answers ${response.status}`);
      let size = 0;
      let body = response.body.pipeThrough(
        new TransformStream({
          transform(chunk, out) {
            progress?.((size += chunk.length));
            out.enqueue(chunk);
          },
        }),
      );
      if (address.endsWith(".bin")) body = body.pipeThrough(new DecompressionStream("gzip"));
      const bytes = new Uint8Array(await new Response(body).arrayBuffer());
      return address.endsWith(".lzma") ? unpack(bytes) : bytes;
    } catch (error) {
      if (attempt === PAUSES.length) {
        throw new Error(`${address} could not be downloaded (${describe(error)})`, { cause: error });
      }
      await sleep(PAUSES[attempt]);
    }
  }
}

/**
 * For the images and sounds that come while the game plays.
 * @param {import("./bridge.js").Send} send
 * @param {AbortSignal} signal
 * @returns {import("./bridge.js").Handlers}
 */
export function downloads(send, signal) {
  const begun = new Set();
  let queue = Promise.resolve();

  /** @param {string} address */
  async function deliver(address, hasFailed = false) {
    if (signal.aborted || (begun.has(address) && !hasFailed)) return;
    begun.add(address);
    await download(address).then(
      (bytes) => send("downloaded", address, [], bytes),
      (error) => {
        if (!hasFailed) notify(`A picture or sound is missing, and will be tried again: ${describe(error)}.`);
        send("not-downloaded", address);
        sleep(LONG_PAUSE).then(() => deliver(address, true));
      },
    );
  }

  return {
    fetch: ({ text }) => void deliver(text),
    prefetch({ text }) {
      queue = queue.then(() => deliver(text));
    },
  };
}
