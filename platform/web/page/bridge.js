// Messages to and from an instance of the game's module. See src/bridge.rs.

/**
 * Its arrays lie in the module's memory, and hold only until the handler returns.
 * @typedef {{ text: string, bytes: Uint8Array<ArrayBuffer>, numbers: Float64Array }} Message
 * @typedef {Record<string, (message: Message) => string | Uint8Array | void>} Handlers
 * @typedef {(kind: string, text?: string, numbers?: ArrayLike<number>, bytes?: Uint8Array) => void} Send
 * @typedef {{
 *   memory: WebAssembly.Memory,
 *   main: (count: number, arguments_: number) => number,
 *   miniflow_reserve: (size: number) => number,
 *   miniflow_receive: (numbers: number, kind: number, text: number, bytes: number) => void,
 * }} Exports
 */

const EMPTY = new Uint8Array();

// An audio worklet has no TextEncoder or TextDecoder, so these go by way of URI encoding.
/** @param {string} text */
export const encode = (text) =>
  Uint8Array.from(unescape(encodeURIComponent(text.toWellFormed())), (byte) => byte.charCodeAt(0));

/** @param {Uint8Array} bytes */
export function decode(bytes) {
  let text = "";
  for (const byte of bytes) text += String.fromCharCode(byte);
  return decodeURIComponent(escape(text));
}

/** @param {unknown} error */
export const describe = (error) => (error instanceof Error ? error.message : String(error));

/**
 * @param {Handlers} handlers
 * @param {() => number} milliseconds
 * @returns {{ imports: WebAssembly.Imports, attach: (instance: WebAssembly.Instance) => { main: () => void, send: Send } }}
 */
export function bridge(handlers, milliseconds) {
  /** @type {Exports} */
  let exports;
  /** @type {Uint8Array} */
  let reply = EMPTY;
  /** @type {(at: number, length: number) => Uint8Array<ArrayBuffer>} */
  const view = (at, length) => new Uint8Array(exports.memory.buffer, at >>> 0, length);

  /** @param {number} at */
  function post(at) {
    const parts = new Uint32Array(exports.memory.buffer, at >>> 0, 8);
    const [kind, text, bytes] = [0, 2, 4].map((index) => view(parts[index], parts[index + 1]));
    const numbers = new Float64Array(exports.memory.buffer, parts[7] && parts[6], parts[7]);
    try {
      const result = handlers[decode(kind)]({ text: decode(text), bytes, numbers });
      reply = typeof result === "string" ? encode(result) : (result ?? EMPTY);
      return reply.length;
    } catch (error) {
      reply = encode(describe(error));
      return ~reply.length;
    }
  }

  /** @param {number} to */
  function copy_reply(to) {
    view(to, reply.length).set(reply);
    reply = EMPTY;
  }

  /** @type {Send} */
  function send(kind, text = "", numbers = [], bytes = EMPTY) {
    const parts = [new Uint8Array(Float64Array.from(numbers).buffer), encode(kind), encode(text), bytes];
    let at = exports.miniflow_reserve(parts.reduce((size, part) => size + part.length, 0));
    for (const part of parts) {
      view(at, part.length).set(part);
      at += part.length;
    }
    exports.miniflow_receive(numbers.length, parts[1].length, parts[2].length, bytes.length);
  }

  return {
    imports: { miniflow: { post, copy_reply, milliseconds } },
    attach(instance) {
      exports = /** @type {Exports} */ (instance.exports);
      return { main: () => exports.main(0, 0), send };
    },
  };
}
