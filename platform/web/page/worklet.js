// Runs a second instance of the game's module in the audio thread, where it mixes. See src/mixer.rs.

import { bridge } from "./bridge.js";

const MIX = 0;

class Mixer extends AudioWorkletProcessor {
  /** @type {Float32Array[]} */
  channels = [];

  /** @param {AudioWorkletNodeOptions} options */
  constructor(options) {
    super();
    /** @type {import("./bridge.js").Handlers[string]} */
    const report = ({ text }) => this.port.postMessage(text);
    const { imports, attach } = bridge(
      {
        log: report,
        panic: report,
        samples: ({ bytes }) => {
          const samples = new Float32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4);
          this.channels.forEach((channel, side) => {
            for (let frame = 0; frame < channel.length; frame++) channel[frame] = samples[2 * frame + side];
          });
        },
      },
      () => currentTime * 1000,
    );
    this.send = attach(new WebAssembly.Instance(options.processorOptions, imports)).send;
    this.send("mixer", "", [MIX, 0, sampleRate]);
    this.port.onmessage = ({ data }) => this.send("mixer", data.text, data.numbers, data.bytes);
  }

  /**
   * @param {Float32Array[][]} _inputs
   * @param {Float32Array[][]} outputs
   */
  process(_inputs, [channels]) {
    this.channels = channels;
    this.send("mixer", "", [MIX, channels[0].length, sampleRate]);
    return true;
  }
}

registerProcessor("miniflow", Mixer);
