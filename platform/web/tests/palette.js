// Tells the RPG's art from a blank page.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { PNG } from "pngjs";
import { ROOT } from "./site.js";

const lines = readFileSync(join(ROOT, "assets/palette.gpl"), "utf8").matchAll(/^\s*(\d+)\s+(\d+)\s+(\d+)/gm);
const PALETTE = [...lines].map(([, red, green, blue]) => Buffer.from([+red, +green, +blue, 255]));

/**
 * Whether a picture has three quarters of the palette's colours exactly.
 * @param {Buffer} png
 */
export function showsArt(png) {
  const { data } = PNG.sync.read(png);
  return PALETTE.filter((color) => data.includes(color)).length > 0.75 * PALETTE.length;
}
