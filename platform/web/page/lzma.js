// Unpacks an `.lzma` file whose header gives its size. Browsers unpack only gzip, in which a program is a third larger.

/** Probabilities have 11 bits, and start at a half. @param {number} count */
const model = (count) => new Uint16Array(count).fill(1024);

class RangeDecoder {
  /** @param {Uint8Array} input @param {number} start */
  constructor(input, start) {
    this.input = input;
    this.at = start + 5;
    // Both are unsigned numbers held in signed ones, which keeps them in registers.
    this.range = -1;
    this.code = new DataView(input.buffer, input.byteOffset).getInt32(start + 1);
  }

  normalize() {
    if (this.range >>> 24 !== 0) return;
    if (this.at >= this.input.length) throw new Error("the file is cut short");
    this.range <<= 8;
    this.code = (this.code << 8) | this.input[this.at++];
  }

  /** @param {Uint16Array} model @param {number} index */
  bit(model, index) {
    this.normalize();
    const probability = model[index];
    const bound = Math.imul(this.range >>> 11, probability);
    if (this.code >>> 0 < bound >>> 0) {
      this.range = bound;
      model[index] = probability + ((2048 - probability) >> 5);
      return 0;
    }
    this.range = (this.range - bound) | 0;
    this.code = (this.code - bound) | 0;
    model[index] = probability - (probability >> 5);
    return 1;
  }

  /** Bits with no model. @param {number} count */
  direct(count) {
    let value = 0;
    while (count-- > 0) {
      this.normalize();
      this.range >>>= 1;
      const bit = Number(this.code >>> 0 >= this.range);
      this.code = (this.code - bit * this.range) | 0;
      value = 2 * value + bit;
    }
    return value;
  }

  /** A number from its highest bit on. @param {Uint16Array} model @param {number} first @param {number} bits */
  tree(model, first, bits) {
    let node = 1;
    while (node >> bits === 0) node = 2 * node + this.bit(model, first + node);
    return node - (1 << bits);
  }

  /** A number from its lowest bit on. @param {Uint16Array} model @param {number} first @param {number} bits */
  reversedTree(model, first, bits) {
    const reversed = this.tree(model, first, bits);
    let value = 0;
    for (let bit = 0; bit < bits; bit++) value = 2 * value + ((reversed >> bit) & 1);
    return value;
  }
}

/** Reads a match's length less 2. @param {RangeDecoder} decoder @returns {(phase: number) => number} */
function lengths(decoder) {
  const [choice, low, middle, high] = [2, 16 << 3, 16 << 3, 256].map(model);
  return (phase) => {
    if (!decoder.bit(choice, 0)) return decoder.tree(low, phase << 3, 3);
    return decoder.bit(choice, 1) ? 16 + decoder.tree(high, 0, 8) : 8 + decoder.tree(middle, phase << 3, 3);
  };
}

/** Reads a match's distance less 1. @param {RangeDecoder} decoder @returns {(length: number) => number} */
function distances(decoder) {
  const [slots, near, aligned] = [4 << 6, 128, 16].map(model);
  return (length) => {
    const slot = decoder.tree(slots, Math.min(length, 3) << 6, 6);
    if (slot < 4) return slot;
    const bits = (slot >> 1) - 1;
    const base = (2 + (slot & 1)) * 2 ** bits;
    if (slot < 14) return base + decoder.reversedTree(near, base - slot, bits);
    return base + 16 * decoder.direct(bits - 4) + decoder.reversedTree(aligned, 0, 4);
  };
}

/** @param {Uint8Array} file */
export function unpack(file) {
  // The usual properties: 3 bits of context for a literal, and 4 phases of position.
  if (file.length < 18 || file[0] !== 0x5d) throw new Error("the file is not the game's");
  const output = new Uint8Array(new DataView(file.buffer, file.byteOffset).getUint32(5, true));
  const decoder = new RangeDecoder(file, 13);
  const [matchLength, repeatLength, distance] = [lengths(decoder), lengths(decoder), distances(decoder)];
  const [literals, isMatch, isLong, isRepeat, isOlder] = [8 * 0x300, 12 * 4, 12 * 4, 12, 12 * 3].map(model);
  /** The last four distances. */
  const recent = [0, 0, 0, 0];
  // The state is below 7 after a literal.
  for (let at = 0, state = 0; at < output.length; ) {
    const phase = at & 3;
    if (!decoder.bit(isMatch, 4 * state + phase)) {
      const first = at > 0 ? 0x300 * (output[at - 1] >> 5) : 0;
      let node = 1;
      // After a match, the byte that would have gone on with it is context for as long as it agrees.
      for (let match = state < 7 ? -1 : output[at - recent[0] - 1]; node < 256; ) {
        const expected = (match >> 7) & 1;
        const bit = decoder.bit(literals, first + node + (match < 0 ? 0 : (1 + expected) << 8));
        match = match >= 0 && bit === expected ? match << 1 : -1;
        node = 2 * node + bit;
      }
      output[at++] = node;
      state = state < 4 ? 0 : state - (state < 10 ? 3 : 6);
      continue;
    }
    let [length, age] = [1, 0];
    const repeats = decoder.bit(isRepeat, state);
    if (repeats) while (age < 3 && decoder.bit(isOlder, 3 * state + age)) age++;
    if (repeats && age === 0 && !decoder.bit(isLong, 4 * state + phase)) {
      state = state < 7 ? 9 : 11;
    } else {
      length = 2 + (repeats ? repeatLength : matchLength)(phase);
      const newest = repeats ? recent[age] : distance(length - 2);
      for (let index = repeats ? age : 3; index > 0; index--) recent[index] = recent[index - 1];
      recent[0] = newest;
      state = (state < 7 ? 7 : 10) + repeats;
    }
    if (recent[0] >= at || at + length > output.length) throw new Error("the file is damaged");
    for (const end = at + length; at < end; at++) output[at] = output[at - recent[0] - 1];
  }
  return output;
}
