// For the benchmark: prints the milliseconds in which Chromium runs a game headless, for each count of ticks.
// usage: node time-ticks.js GAME TICKS...

import { Tab, launch } from "./chromium.js";
import { Site } from "./site.js";

const [game, ...counts] = process.argv.slice(2);
const [browser, site] = [await launch(), await Site.open(game)];
const tab = await Tab.open(browser);
await tab.page.addInitScript(() => {
  const observer = new MutationObserver(() => document.body.dataset.state === "ended" && console.log(`took ${performance.now()}`));
  observer.observe(document, { subtree: true, attributeFilter: ["data-state"] });
});
for (const count of counts) {
  await tab.go(site, `headless&ticks=${count}`, "ended");
  console.log((await tab.hear("took ")).slice("took ".length));
}
await browser.close();
