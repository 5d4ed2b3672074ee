// Serves a game's zip on loopback, inside an iframe of another origin, as game hosts do.

import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
export const WALKTHROUGH = join(ROOT, "game/tests/walkthrough.cfg");
/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript" };

const SCRATCH = mkdtempSync(join(tmpdir(), "miniflow-"));
process.on("exit", () => rmSync(SCRATCH, { recursive: true }));

/** A folder that goes when the tests end. */
export const scratch = () => mkdtempSync(join(SCRATCH, "it-"));

/**
 * Runs a game's development build for this machine.
 * @param {string} game
 * @param {string[]} flags
 */
export function native(game, flags, cwd = scratch()) {
  return spawnSync(join(ROOT, "target/debug", game), flags, { cwd, encoding: "utf8", maxBuffer: 1 << 28 });
}

/** The state at the end of the walkthrough, on this machine. */
export const nativeEnding = () =>
  JSON.parse(native("miniflow", ["--headless", "--exec", WALKTHROUGH, "--state", "-"]).stdout);

export class Site {
  /** @type {Map<string, string | Buffer>} Served beside the game's own. */
  files = new Map();
  /** @type {(path: string) => boolean} */
  fails = () => false;
  /** @type {(text: string) => void} */
  onPost = () => {};
  /** @type {[string, number][]} Each file that was served, with its size. */
  served = [];
  port = 0;

  /** @param {string} game */
  static async open(game) {
    const site = new Site(game);
    await new Promise((resolve) => site.server.listen(0, "127.0.0.1", () => resolve(null)));
    site.port = /** @type {import("node:net").AddressInfo} */ (site.server.address()).port;
    site.server.unref();
    return site;
  }

  /** @param {string} game */
  constructor(game) {
    const pattern = new RegExp(`^${game}-[0-9.]+-web.zip$`);
    const zip = readdirSync(join(ROOT, "target")).filter((name) => pattern.test(name)).sort().pop();
    if (!zip) throw new Error(`there is no zip of ${game}; scripts/test-web builds it`);
    this.folder = scratch();
    execFileSync("unzip", ["-q", join(ROOT, "target", zip), "-d", this.folder]);
    this.server = createServer(async (request, response) => {
      const { pathname, search } = new URL(request.url ?? "", "http://localhost");
      const path = pathname.replace("/game/", "");
      try {
        if (request.method === "POST") this.onPost(Buffer.concat(await request.toArray()).toString());
        if (this.fails(path)) throw new Error("as the test asks");
        const body = pathname === "/" ? this.embedder(search) : (this.files.get(path) ?? this.read(path));
        this.served.push([path, body.length]);
        response.writeHead(200, { "Content-Type": TYPES[extname(path) || ".html"] ?? "application/octet-stream" });
        response.end(body);
      } catch {
        response.writeHead(404).end();
      }
    });
  }

  /** @param {string} path */
  read(path) {
    return readFileSync(join(this.folder, path));
  }

  /** @param {string} query */
  address(query) {
    return `http://localhost:${this.port}/?${query}`;
  }

  /** @param {string} search */
  embedder(search) {
    return `<!doctype html><link rel="icon" href="data:,"><body style="margin: 0; height: 300vh">
      <iframe src="http://127.0.0.1:${this.port}/game/index.html${search}" allow="fullscreen; gamepad"
        style="border: 0; width: 100vw; height: 100vh"></iframe>`;
  }
}
