// WebGL2 draws what Vulkan draws.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { PNG } from "pngjs";
import { Tab, launch } from "./chromium.js";
import { Site, WALKTHROUGH, native, scratch } from "./site.js";

/** Drivers round differently, and differ on a pixel whose middle lies on an edge. */
const [TOLERANCE, SHARE_BEYOND] = [3, 0.002];
const browser = await launch();
after(() => browser.close());

/**
 * @param {string} game
 * @param {string[]} stages Commands, each followed by a screenshot.
 */
async function compare(game, stages) {
  const [site, tab, folder] = [await Site.open(game), await Tab.open(browser), scratch()];
  // Chromium drops downloads that come ten to the second.
  await tab.page.addInitScript(() => {
    const usual = HTMLAnchorElement.prototype.click;
    let count = 0;
    HTMLAnchorElement.prototype.click = function () {
      setTimeout(() => usual.call(this), 200 * count++);
    };
  });
  const script = stages.map((commands, index) => `${commands}\nscreenshot ${index}.png\n`).join("");
  site.files.set("pictures.cfg", script);
  writeFileSync(join(folder, "pictures.cfg"), script);
  assert.equal(native(game, ["--headless", "--exec", "pictures.cfg"], folder).stderr, "");
  await tab.go(site, "headless&exec=pictures.cfg", "ended");
  const shares = [];
  for (const index of stages.keys()) {
    const [ours, vulkan] = [await tab.download(`${index}.png`), readFileSync(join(folder, `${index}.png`))].map((file) => PNG.sync.read(file).data);
    assert.equal(ours.length, vulkan.length);
    let beyond = 0;
    for (let at = 0; at < ours.length; at += 4) {
      beyond += Number([0, 1, 2].some((part) => Math.abs(ours[at + part] - vulkan[at + part]) > TOLERANCE));
    }
    shares.push((4 * beyond) / ours.length);
  }
  console.log(`${game}: at most ${(100 * Math.max(...shares)).toFixed(3)}% of a picture's pixels differ`);
  assert.deepEqual([...shares.entries()].filter(([, share]) => share > SHARE_BEYOND), []);
  assert.deepEqual(tab.problems, []);
  await tab.close();
}

test("each page of the effects example", () =>
  compare("effects", Array.from({ length: 21 }, (_, page) => `${page ? "+next; -next; wait 1;" : ""} +up; wait 20; -up`)));

test("the RPG along its walkthrough", () => {
  const lines = readFileSync(WALKTHROUGH, "utf8").split("\n");
  const length = Math.ceil(lines.length / 12);
  const stages = Array.from({ length: 12 }, (_, part) => lines.slice(part * length, (part + 1) * length).join("\n"));
  return compare("miniflow", ["wait 0", ...stages]);
});
