// A page whose game has the feature `shaping`.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { Tab, launch } from "./chromium.js";
import { Site, native, scratch } from "./site.js";

const [browser, site] = [await launch(), await Site.open("arabic")];
after(() => browser.close());

const PRESS = "+interact; -interact; wait 5";
/** Half a page, the next page, the choices, and the second of them. The hash covers the open box's layout. */
const STEPS = ["wait 60", `wait 400; ${PRESS}`, `${PRESS}; +down; -down; wait 5; expect :crossed eq 0`, `${PRESS}; expect :crossed eq 2`];

test("a talk in Arabic types out, pages and offers its choices with the desktop's hashes", async () => {
  for (let count = 1; count <= STEPS.length; count++) {
    const [tab, folder, script] = [await Tab.open(browser), scratch(), STEPS.slice(0, count).join("\n")];
    writeFileSync(join(folder, "talk.cfg"), script);
    site.files.set("talk.cfg", script);
    const desktop = native("arabic", ["--headless", "--seed", "1", "--exec", "talk.cfg", "--state", "-"], folder);
    assert.equal(desktop.status, 0, desktop.stderr);
    await tab.go(site, "headless&seed=1&exec=talk.cfg&state=-", "ended");
    assert.deepEqual(await tab.state(), JSON.parse(desktop.stdout));
    assert.deepEqual(tab.problems, []);
    await tab.close();
  }
});
