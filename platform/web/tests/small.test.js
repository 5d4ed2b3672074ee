// The smallest page, and that of a game which panics.

import assert from "node:assert/strict";
import { readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { Tab, launch } from "./chromium.js";
import { Site, native, scratch } from "./site.js";

const [browser, crash] = [await launch(), await Site.open("crash")];
after(() => browser.close());

test("the whole of hello is at most 900 kB gzipped, and fills a HiDPI frame", async (context) => {
  // A scale that is only emulated does not reach into a frame of another site.
  const sharp = await launch("--force-device-scale-factor=2");
  context.after(() => sharp.close());
  const [site, tab] = [await Site.open("hello"), await Tab.open(sharp, { deviceScaleFactor: 2 })];
  const paths = readdirSync(site.folder).filter((path) => statSync(join(site.folder, path)).isFile());
  const bytes = paths.reduce((sum, path) => sum + gzipSync(site.read(path)).length, 0);
  console.log(`hello is ${bytes} bytes`);
  await tab.go(site);
  await tab.page.setViewportSize({ width: 500, height: 300 });
  await tab.frame.waitForSelector('canvas[width="1000"][height="600"]');
  assert.ok((await tab.colors()) > 10 && bytes <= 900_000);
  assert.deepEqual(tab.problems, []);
  await tab.close();
});

test("a panic gives a replay, which the desktop and the page play to the same panic", async () => {
  const [tab, folder] = [await Tab.open(browser), scratch()];
  await tab.go(crash, "log=trace");
  await tab.page.mouse.click(5, 350);
  for (let press = 0; press < 3; press++) {
    tab.lines = [];
    await tab.page.keyboard.press("Space", { delay: 200 });
    await tab.hear("+interact");
  }
  await tab.reach("failed");
  const panic = /the fuse has blown at tick \d+/.exec(await tab.frame.innerText("#explanation"))?.[0] ?? assert.fail();
  await tab.frame.getByText("Download a replay").click();
  const replay = await tab.download("crash-crash.replay");
  writeFileSync(join(folder, "it.replay"), replay);
  const { status, stderr } = native("crash", ["--headless", "--replay", "it.replay"], folder);
  assert.ok(status === 101 && stderr.includes(panic), stderr);

  await tab.go(crash);
  await tab.frame.evaluate((bytes) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([Uint8Array.from(bytes)], "it.replay"));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  }, [...replay]);
  await tab.reach("failed");
  assert.ok((await tab.frame.innerText("#explanation")).includes(panic));
  await tab.close();
});

test("the on-screen controls and a pad give a pad's commands", async () => {
  const tab = await Tab.open(browser, { hasTouch: true });
  await tab.go(crash, "log=trace");
  assert.equal(await tab.frame.isVisible("#touch"), false);
  await tab.page.touchscreen.tap(320, 50);
  await tab.frame.getByText("Press").tap();
  await tab.hear("+interact");
  await tab.frame.tap(".stick", { position: { x: 5, y: 60 } });
  await tab.hear("axis move_x -1");

  await tab.frame.evaluate(() => {
    const buttons = Array.from({ length: 17 }, (_, index) => ({ value: Number(index === 13) }));
    Object.assign(navigator, { getGamepads: () => [null, { index: 1, axes: [0, 0, 0, 0], buttons }] });
  });
  await tab.hear("+down");
  await tab.frame.evaluate(() => void Object.assign(navigator, { getGamepads: () => [] }));
  await tab.hear("-down");
  await tab.close();
});

test("fullscreen follows its key", async () => {
  const tab = await Tab.open(browser);
  await tab.go(crash);
  await tab.page.mouse.click(5, 350);
  for (const isOn of [true, false]) {
    await tab.page.keyboard.press("F11");
    await tab.frame.waitForFunction((isOn) => Boolean(document.fullscreenElement) === isOn, isOn);
  }
  assert.deepEqual(tab.problems, []);
  await tab.close();
});

test("a program that arrives damaged is explained", async () => {
  const [site, tab] = [await Site.open("hello"), await Tab.open(browser)];
  const name = readdirSync(site.folder).find((path) => /^game-.*\.lzma$/.test(path)) ?? assert.fail();
  const file = site.read(name);
  for (const [cause, served] of Object.entries({
    "is cut short": file.subarray(0, file.length / 2),
    "is not the game's": site.read("index.html"),
    "is damaged": Buffer.from(file).fill(0xa5, 1000, 100_000),
  })) {
    site.files.set(name, served);
    await tab.go(site, "", "failed");
    assert.match(await tab.frame.innerText("#explanation"), new RegExp(`${name} .*the file ${cause}`));
  }
  await tab.close();
});
