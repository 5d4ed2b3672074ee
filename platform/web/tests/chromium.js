// Plays a site's game in headless Chromium.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";

/** Milliseconds, for a slow machine that draws in software. */
const PATIENCE = 180_000;

/** @param {string[]} flags */
export function launch(...flags) {
  const executablePath = execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  const args = ["--disable-quic", "--enable-unsafe-swiftshader", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1"];
  // Playwright's own list turns off the storage that a frame of another site has.
  return chromium.launch({ executablePath, args: [...args, "--disable-features=HttpsUpgrades", ...flags] });
}

/**
 * @template T
 * @param {string} what
 * @param {() => T | Promise<T>} look
 */
export async function eventually(what, look) {
  for (const end = Date.now() + PATIENCE; Date.now() < end; await sleep(50)) {
    const found = await look();
    if (found) return found;
  }
  throw new Error(`${what} has not come`);
}

export class Tab {
  /** @type {string[]} */
  lines = [];
  /** @type {string[]} */
  problems = [];
  /** @type {Map<string, Buffer>} */
  downloads = new Map();

  /**
   * @param {import("playwright-core").Browser} browser
   * @param {import("playwright-core").BrowserContextOptions} [options]
   */
  static async open(browser, options) {
    const context = await browser.newContext({ viewport: { width: 640, height: 360 }, ...options });
    context.setDefaultTimeout(PATIENCE);
    return new Tab(await context.newPage());
  }

  /** @param {import("playwright-core").Page} page */
  constructor(page) {
    this.page = page;
    page.on("console", (message) => {
      const isProblem = ["error", "warning"].includes(message.type()) && !/GPU stall|AudioContext/.test(message.text());
      (isProblem ? this.problems : this.lines).push(message.text());
    });
    page.on("pageerror", (error) => this.problems.push(error.message));
    page.on("download", async (file) => this.downloads.set(file.suggestedFilename(), readFileSync(await file.path())));
  }

  get frame() {
    return this.page.frames()[1];
  }

  /**
   * @param {import("./site.js").Site} site
   * @param {string} query
   * @param {string} state
   */
  async go(site, query = "", state = "running") {
    this.lines = [];
    await this.page.goto(site.address(query));
    await this.reach(state);
  }

  /** @param {string} state */
  async reach(state) {
    const body = await this.frame.waitForSelector(`[data-state=${state}], [data-state=failed]`, { state: "attached" });
    if ((await body.getAttribute("data-state")) !== state) throw new Error(this.problems.join("\n"));
  }

  /** Waits until a line of the game's log has this in it. @param {string} text */
  hear(text) {
    return eventually(text, () => this.lines.find((line) => line.includes(text)));
  }

  /** What `state=-` prints at the end. */
  async state() {
    await this.reach("ended");
    return JSON.parse(await eventually("the state", () => this.lines.find((line) => line.startsWith("{"))));
  }

  /** @param {string} name */
  download(name) {
    return eventually(name, () => this.downloads.get(name));
  }

  /** How many colours are on the screen. */
  async colors() {
    const { data } = PNG.sync.read(await this.page.screenshot());
    return new Set(new Uint32Array(Uint8Array.from(data).buffer)).size;
  }

  close() {
    return this.page.context().close();
  }
}
