// The site as a whole: its size, working offline, and being replaced.

import assert from "node:assert/strict";
import { cpSync, readdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { SITE, isNetworkPart, temporaryFolder, visit } from "./browser.js";
import { Tab } from "./tab.js";

test("the site without its network part is at most 3.7 MB, gzipped", () => {
  const paths = readdirSync(SITE, { recursive: true, encoding: "utf8" }).map((name) => join(SITE, name));
  const files = paths.filter((path) => statSync(path).isFile() && !isNetworkPart(path));
  const sizes = files.map((path) => gzipSync(readFileSync(path)).length);
  const total = sizes.reduce((sum, size) => sum + size);
  assert(total <= 3.7e6, `${total} bytes`);
});

test("it works offline, and a new release waits for the next start", async (t) => {
  const { context, site } = await visit(t, "gl");
  const tab = await Tab.open(context, `${site.address}?size=100x60&cells=400&seed=1`);
  await tab.page.evaluate(() => navigator.serviceWorker.ready.then(() => null));
  site.isOnline = false;
  await tab.reload();
  await tab.click("CONTINUE", "Fill the rest", "PLAY");

  const old = readdirSync(SITE).find((name) => name.startsWith("release-")) ?? assert.fail("no release");
  site.folder = temporaryFolder(t);
  cpSync(SITE, site.folder, { recursive: true });
  renameSync(join(site.folder, old), join(site.folder, "release-new"));
  for (const path of ["index.html", "service-worker.js"].map((name) => join(site.folder, name))) {
    writeFileSync(path, readFileSync(path, "utf8").replaceAll(old, "release-new"));
  }
  site.isOnline = true;
  await tab.page.evaluate(async () => {
    const hasTakenOver = new Promise((resolve) => (navigator.serviceWorker.oncontrollerchange = () => resolve(null)));
    await (await navigator.serviceWorker.ready).update();
    await hasTakenOver;
  });
  const release = () => tab.page.workers().at(-1)?.url().split("/").at(-2);
  await tab.fireUntil(3);
  assert.equal(release(), old);

  site.isOnline = false;
  await tab.reload();
  assert.equal(release(), "release-new");
  await tab.see("Resume");
});
