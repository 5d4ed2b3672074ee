// Downloads the game and starts it.

import { describe } from "./bridge.js";
import { element, showDialog } from "./dialogs.js";
import { download } from "./downloads.js";
import { play, setState } from "./game.js";
import { setUpMenu } from "./menu.js";
import { Storage } from "./storage.js";

/**
 * What `miniflow release` has written into the page. A file is its address and its size.
 * @type {{ name: string, program: [string, number], content: [string, number] }}
 */
const manifest = JSON.parse(element("manifest").textContent);

/** The flags that the address may give, as in `?seed=7&exec=demo.cfg`. Hosts add others of their own. */
const FLAGS = "level seed headless exec ticks record replay screenshot state tick-rate gpu-budget log".split(" ");

async function readAddress() {
  const given = [...new URLSearchParams(location.search)].filter(([name]) => FLAGS.includes(name));
  /** @type {Map<string, Uint8Array>} */
  const files = new Map();
  for (const [name, path] of given.filter(([name]) => name === "exec" || name === "replay")) {
    // A link must not be able to run a stranger's script on the player's saves.
    if (!/^\w[\w.-]*$/.test(path)) throw new Error(`${name} must name a file beside the page`);
    files.set(path, await download(path));
  }
  const flags = given.map(([name, value]) => (value ? `--${name}=${value.replace(/[\r\n]/g, "")}` : `--${name}`));
  return { flags, files };
}

async function main() {
  setState("loading");
  const [parts, done] = [[manifest.program, manifest.content], [0, 0]];
  const [program, content] = parts.map(([address], index) =>
    download(address, (bytes) => {
      done[index] = bytes;
      element("progress").setAttribute("value", String((done[0] + done[1]) / (parts[0][1] + parts[1][1])));
    }),
  );
  const [module, pack, address] = await Promise.all([program.then(WebAssembly.compile), content, readAddress()]);
  const start = { module, content: pack, storage: new Storage(manifest.name) };
  let game = await play({ ...start, ...address });
  setUpMenu(
    start.storage,
    (...message) => game.send(...message),
    async (name, bytes) => {
      game.stop();
      game = await play({ ...start, flags: [`--replay=${name}`], files: new Map([[name, bytes]]) });
    },
  );
}

main().catch((error) => {
  console.error(describe(error));
  showDialog("The game could not be loaded", `${describe(error)}.`, [["Try again", () => location.reload()]]);
  setState("failed");
});
