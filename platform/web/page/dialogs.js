// What the page shows over the game.

/** @param {string} id */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** Milliseconds that a notice stays. */
const NOTICE_TIME = 8000;
let noticeTimer = 0;

/** @param {string} text */
export function notify(text) {
  Object.assign(element("notice"), { textContent: text, hidden: false });
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (element("notice").hidden = true), NOTICE_TIME);
}

/**
 * @param {string} heading
 * @param {string} explanation
 * @param {[string, () => void][]} choices Each button's label and action.
 */
export function showDialog(heading, explanation, choices) {
  element("heading").textContent = heading;
  element("explanation").textContent = explanation;
  const buttons = choices.map(([textContent, onclick]) =>
    Object.assign(document.createElement("button"), { textContent, onclick }),
  );
  element("choices").replaceChildren(...buttons);
  element("loading").hidden = true;
  element("dialog").hidden = false;
  element("canvas").blur();
}

export function closeDialog() {
  element("dialog").hidden = true;
  element("canvas").focus();
}

/**
 * Hands the player a file.
 * @param {string} path
 * @param {BlobPart} content
 */
export function offer(path, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: path.split("/").pop() }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
