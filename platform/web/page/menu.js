// The page's own menu, and the files that a player opens with it or drops on the page.

import { describe } from "./bridge.js";
import { closeDialog, element, notify, offer, showDialog } from "./dialogs.js";

/** The names of saves in the storage, which are those of their files on a desktop. */
const SAVE = /^slot-(?!.*\.previous\.).*\.json$/;

/**
 * @param {import("./storage.js").Storage} storage
 * @param {import("./bridge.js").Send} send
 * @param {(name: string, bytes: Uint8Array) => void} playReplay
 */
export function setUpMenu(storage, send, playReplay) {
  /** @param {File | undefined} file */
  async function open(file) {
    if (!file) return;
    const bytes = new Uint8Array(await file.arrayBuffer());
    closeDialog();
    if (file.name.toLowerCase().endsWith(".replay")) playReplay(file.name, bytes);
    else send("import-save", file.name, [], bytes);
  }

  function choose() {
    const input = Object.assign(document.createElement("input"), { type: "file" });
    input.onchange = () => open(input.files?.[0]);
    input.click();
  }

  function show() {
    send("focus-lost");
    /** @type {[string, () => void][]} */
    const choices = [["Back to the game", closeDialog]];
    if (document.fullscreenEnabled) {
      choices.push(["Fullscreen", () => (closeDialog(), send("toggle-fullscreen"))]);
    }
    choices.push(["Open a save or a replay", choose]);
    try {
      for (const name of storage.names().filter((name) => SAVE.test(name)).sort()) {
        choices.push([`Download ${name}`, () => offer(name, storage.read(name))]);
      }
    } catch (error) {
      notify(`There are no saves, as ${describe(error)}.`);
    }
    const explanation = "Saves stay in this browser. Download one to keep it, or to go on with it on a desktop.";
    showDialog(document.title, explanation, choices);
  }

  element("menu").onclick = show;
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    open(event.dataTransfer?.files[0]);
  });
}
