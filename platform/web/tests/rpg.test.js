// The RPG's page.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, beforeEach, test } from "node:test";
import { Tab, eventually, launch } from "./chromium.js";
import { showsArt } from "./palette.js";
import { Site, WALKTHROUGH, native, nativeEnding, scratch } from "./site.js";

const [browser, site] = [await launch(), await Site.open("miniflow")];
/** The title's first button. */
const BUTTON = /** @type {const} */ ([550, 285]);
const WITH_QUIT = "exec=quit.cfg&state=-&log=trace";
site.files.set("walkthrough.cfg", readFileSync(WALKTHROUGH));
site.files.set("quit.cfg", "bind f9 quit");
const [OPENING] = readFileSync(WALKTHROUGH, "utf8").split("# go through");
site.files.set("save.cfg", `${OPENING}wait 30; set :coins 77; save 1; get :coins`);
/** @type {Tab} */
let tab;
beforeEach(async () => {
  tab = await Tab.open(browser, { hasTouch: true });
  [site.served, site.fails] = [[], () => false];
});
afterEach(() => tab.close());
after(() => browser.close());

async function quit() {
  await tab.page.waitForTimeout(1500);
  await tab.page.keyboard.press("F9");
  return tab.state();
}

const seeTitle = () => eventually("the title", async () => showsArt(await tab.page.screenshot()));
const isOnTitle = async () => JSON.stringify((await quit()).entities).includes("TitleMenu");

test("the walkthrough gives this machine's hash", async () => {
  await tab.go(site, "headless&exec=walkthrough.cfg&state=-", "ended");
  assert.deepEqual(await tab.state(), nativeEnding());
  assert.deepEqual(tab.problems, []);
});

test("the title shows after at most 2.5 MB", async () => {
  // Whatever is asked for once the title is there would otherwise count too.
  await tab.page.addInitScript(() => {
    const usual = fetch;
    window.fetch = (...all) => (document.body.dataset.state === "running" ? new Promise(() => {}) : usual(...all));
  });
  await tab.go(site);
  await seeTitle();
  const bytes = site.served.reduce((sum, [, size]) => sum + size, 0);
  console.log(`the title needs ${bytes} bytes`);
  assert.ok(bytes <= 2_500_000);
});

for (const [name, press] of Object.entries({
  "a key": () => tab.page.keyboard.press("Enter"),
  "a click": () => tab.page.mouse.click(...BUTTON),
  "a tap": () => tab.page.touchscreen.tap(...BUTTON),
})) {
  test(`${name} starts a new game`, async () => {
    await tab.go(site, WITH_QUIT);
    await tab.page.mouse.click(5, 350);
    assert.ok(await isOnTitle());
    await tab.go(site, WITH_QUIT);
    await tab.page.mouse.click(5, 350);
    await press();
    assert.ok(!(await isOnTitle()));
    assert.deepEqual(tab.problems, []);
  });
}

test("arrows and space do not scroll, and lost focus releases them", async () => {
  await tab.go(site, "log=trace");
  await tab.page.mouse.click(5, 350);
  await tab.page.keyboard.down("ArrowDown");
  await tab.hear("+down");
  await tab.page.keyboard.press("Space");
  await tab.hear("-interact");
  await tab.page.evaluate(() => window.focus());
  await tab.hear("-down");
  assert.equal(await tab.page.evaluate(() => scrollY), 0);
});

test("a save survives a reload, and goes to the desktop and back", async () => {
  await tab.go(site, "exec=save.cfg");
  await tab.hear("77");
  await tab.go(site, WITH_QUIT);
  await tab.frame.click("#menu");
  await tab.frame.getByText("Download slot-1.json").click();
  const saved = await tab.download("slot-1.json");
  await tab.frame.getByText("Back to the game").click();
  await tab.page.keyboard.press("Enter");
  assert.equal((await quit()).globals.coins, 77);

  const folder = scratch();
  writeFileSync(join(folder, "slot-1.json"), saved);
  writeFileSync(join(folder, "edit.cfg"), "load 1; wait 1; expect :coins eq 77; set :coins 88; save 1");
  assert.equal(native("miniflow", ["--headless", "--save-dir", ".", "--exec", "edit.cfg"], folder).stderr, "");
  await tab.go(site, WITH_QUIT);
  await tab.frame.click("#menu");
  const chooser = tab.page.waitForEvent("filechooser");
  await tab.frame.getByText("Open a save").click();
  await (await chooser).setFiles(join(folder, "slot-1.json"));
  await tab.frame.getByText("Start again").waitFor();
  await tab.go(site, WITH_QUIT);
  await tab.page.mouse.click(5, 350);
  await tab.page.keyboard.press("Enter");
  assert.equal((await quit()).globals.coins, 88);
});

for (const [name, reason] of [["SecurityError", "blocks"], ["QuotaExceededError", "is full"]]) {
  test(`the game hears when the storage ${reason}`, async () => {
    await tab.page.addInitScript((name) => {
      const refuse = () => {
        throw new DOMException("no", name);
      };
      if (name === "SecurityError") Object.defineProperty(window, "localStorage", { get: refuse });
      else Storage.prototype.setItem = refuse;
    }, name);
    await tab.go(site, WITH_QUIT);
    await tab.page.mouse.click(...BUTTON);
    await quit();
    await tab.go(site, "exec=save.cfg", "failed");
    assert.match(await tab.frame.innerText("#explanation"), new RegExp(reason));
  });
}

test("the title's music starts at the first click, and has no gap on a busy page", async () => {
  await tab.page.addInitScript(() => {
    const listen = `let blocks = 0, silent = 0;
      registerProcessor("listen", class extends AudioWorkletProcessor {
        process([[left]]) {
          const isSilent = !left?.some((sample) => sample !== 0);
          if (blocks > 0 || !isSilent) [blocks, silent] = [blocks + 1, silent + isSilent];
          if (blocks % 100 === 1) this.port.postMessage([blocks, silent]);
          return true;
        }
      });`;
    const usual = AudioNode.prototype.connect;
    /** @this {AudioNode} @param {AudioNode} to */
    async function connect(to) {
      Reflect.apply(usual, this, [to]);
      await this.context.audioWorklet.addModule(URL.createObjectURL(new Blob([listen], { type: "text/javascript" })));
      const listener = new AudioWorkletNode(this.context, "listen", { numberOfOutputs: 0 });
      listener.port.onmessage = ({ data }) => console.log(`heard ${data.join(" ")}`);
      Reflect.apply(usual, this, [listener]);
    }
    Object.assign(AudioNode.prototype, { connect });
  });
  await tab.go(site);
  await tab.page.mouse.click(5, 350);
  await tab.hear("heard 101 ");
  await tab.frame.evaluate(() => {
    for (const end = performance.now() + 3000; performance.now() < end; );
  });
  assert.equal(await tab.hear("heard 1501 "), "heard 1501 0");
});

test("it draws again after a lost context", async () => {
  await tab.go(site);
  await tab.frame.evaluate(async () => {
    const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
    const extension = canvas.getContext("webgl2")?.getExtension("WEBGL_lose_context");
    extension?.loseContext();
    await new Promise((resolve) => canvas.addEventListener("webglcontextlost", () => setTimeout(resolve, 200)));
    extension?.restoreContext();
    await new Promise((resolve) => canvas.addEventListener("webglcontextrestored", resolve));
  });
  await seeTitle();
  assert.equal(await tab.frame.getAttribute("body", "data-state"), "running");
});

test("a failed download is tried again, and then explained", async () => {
  let failures = 2;
  site.fails = (path) => path.startsWith("content-") && failures-- > 0;
  await tab.go(site);
  site.fails = (path) => path.startsWith("files/");
  await tab.go(site);
  await tab.frame.getByText("will be tried again").waitFor();
  site.fails = (path) => path.startsWith("game-");
  await tab.go(site, "", "failed");
  assert.match(await tab.frame.innerText("#explanation"), /game-.* could not be downloaded \(the server answers 404/);
});

test("no WebGL2 is a plain message", async () => {
  await tab.page.addInitScript(() => void Object.assign(HTMLCanvasElement.prototype, { getContext: () => null }));
  await tab.go(site, "", "failed");
  assert.match(await tab.frame.innerText("#explanation"), /^This game needs WebGL 2/);
});
