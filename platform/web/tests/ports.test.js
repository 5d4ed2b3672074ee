// Firefox, and each example. scripts/check-ports runs these.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Tab, eventually, launch } from "./chromium.js";
import { showsArt } from "./palette.js";
import { ROOT, Site, WALKTHROUGH, native, nativeEnding, scratch } from "./site.js";

/** Posts the state, or else a picture of the canvas. */
const REPORTER = `<script>
  console.log = console.error = (body) => fetch("report", { method: "POST", body });
  const usual = requestAnimationFrame;
  let frames = 0;
  requestAnimationFrame = (draw) => usual(() => {
    draw();
    if (document.body.dataset.state === "running" && ++frames === 90) console.log(canvas.toDataURL());
  });
</script>`;
/** Every address but loopback goes to the site as a proxy, so Firefox's own services reach nothing. */
const PREFERENCES = {
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "datareporting.policy.dataSubmissionEnabled": false,
  "browser.aboutwelcome.enabled": false,
  "browser.preonboarding.enabled": false,
  "webgl.force-enabled": true,
  "network.proxy.type": 1,
  "network.proxy.ssl": "127.0.0.1",
  "network.proxy.http": "127.0.0.1",
};

/**
 * What the page first reports.
 * @param {string} query
 */
async function inFirefox(query) {
  const [site, profile] = [await Site.open("miniflow"), scratch()];
  site.files.set("walkthrough.cfg", readFileSync(WALKTHROUGH));
  site.files.set("index.html", site.read("index.html").toString().replace("<body>", `<body>${REPORTER}`));
  const all = { ...PREFERENCES, "network.proxy.ssl_port": site.port, "network.proxy.http_port": site.port };
  const lines = Object.entries(all).map((pair) => `user_pref(${JSON.stringify(pair).slice(1, -1)});\n`);
  writeFileSync(join(profile, "user.js"), lines.join(""));
  let report = "";
  site.onPost = (text) => (report ||= text);
  // It has no WebGL2 without a display.
  const flags = ["-a", "firefox-esr", "--no-remote", "--profile", profile, site.address(query)];
  const firefox = spawn("xvfb-run", flags, { detached: true, stdio: "ignore", env: { ...process.env, HOME: profile } });
  try {
    return await eventually("Firefox's report", () => report);
  } finally {
    if (firefox.pid) process.kill(-firefox.pid);
    await new Promise((resolve) => setTimeout(resolve, 2000));
  }
}

test("Firefox shows the title", async () => {
  const report = await inFirefox("");
  assert.match(report, /^data:image/);
  const picture = Buffer.from(report.split(",")[1], "base64");
  writeFileSync(join(ROOT, "target/firefox-title.png"), picture);
  assert.ok(showsArt(picture));
});

test("Firefox gives this machine's hash", async () => {
  assert.deepEqual(JSON.parse(await inFirefox("headless&exec=walkthrough.cfg&state=-")), nativeEnding());
});

for (const example of readdirSync(join(ROOT, "examples"))) {
  test(`${example} draws, and gives this machine's hash`, async (context) => {
    const [site, browser] = [await Site.open(example), await launch()];
    context.after(() => browser.close());
    const tab = await Tab.open(browser);
    await tab.go(site);
    await eventually("a picture", async () => (await tab.colors()) > 10);
    await tab.page.screenshot({ path: join(ROOT, `target/${example}-web.png`) });
    await tab.go(site, "headless&ticks=20&state=-", "ended");
    const { hash } = JSON.parse(native(example, ["--headless", "--ticks=20", "--state=-"]).stdout);
    assert.equal((await tab.state()).hash, hash ?? assert.fail());
    assert.deepEqual(tab.problems, []);
  });
}
