// A scene that is large enough for each of the engine's vector routines.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Tab, launch } from "./chromium.js";
import { Site, native } from "./site.js";

test("50,000 bodies end as they do on this machine", async (context) => {
  const [site, browser] = [await Site.open("swarm"), await launch()];
  context.after(() => browser.close());
  const tab = await Tab.open(browser);
  await tab.go(site, "headless&ticks=60&state=-", "ended");
  const { hash } = JSON.parse(native("swarm", ["--headless", "--ticks=60", "--state=-"]).stdout);
  assert.equal((await tab.state()).hash, hash ?? assert.fail());
});
