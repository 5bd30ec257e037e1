// Matches in WebKit.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { ROOT, SITE, desktop, visit } from "./browser.js";
import { RELAY, agree, startRelay } from "./relay.js";
import { serve } from "./server.js";
import { Tab } from "./tab.js";
import { WebKitTab } from "./webkit.js";

/** Nobody can die out on this field, wherever the presses land. */
const MATCH = "size=120x80&cells=1500&speed=15&limit=150";

/** @param {Tab | WebKitTab} tab */
async function resultOf(tab) {
  const input = (await tab.ending()).replay;
  const { generation, red, blue, presses } = desktop(["replay", "-", "--engine=reference"], { input });
  const players = ["red", "blue"].filter((player) => presses.join().includes(player));
  assert.deepEqual([generation, players], [150, ["red", "blue"]]);
  return { red, blue, presses };
}

test("a match in WebKit goes on after a reload, and the desktop verifies it", async (t) => {
  const site = await serve(SITE);
  t.after(() => site.close());
  const tab = await WebKitTab.open(t, `${site.address}?${MATCH}`);
  await tab.click("CONTINUE", "Fill the rest", "PLAY");
  await tab.fireUntil(30);
  await tab.reload();
  await tab.click("Resume");
  await tab.fireUntil(150);
  await resultOf(tab);
});

test("a screen that has come to rest shows its last frame", async (t) => {
  const site = await serve(SITE);
  t.after(() => site.close());
  const tab = await WebKitTab.open(t, site.address);
  const pictures = new Set();
  for (let round = 0; round < 4; round++) {
    await tab.see("CONTINUE");
    await tab.paste(readFileSync(join(ROOT, "tests/samples/replay-v2.l42"), "utf8"));
    await tab.see("Western front");
    await sleep(4000);
    pictures.add(await tab.screenshot());
    await tab.reload();
  }
  assert.equal(pictures.size, 1);
});

test("a page in WebKit hosts one in Chromium through a relay, and is reloaded in mid-match", async (t) => {
  await startRelay(t);
  const { context, site } = await visit(t, "gl", {}, [RELAY]);
  const host = await WebKitTab.open(t, `${site.address}?${MATCH}&relay=${RELAY}`);
  await host.click("Play over the network", "HOST");
  const guest = await Tab.open(context, (await host.see(/#join=/)).text);
  await guest.click("JOIN", "ACCEPT");
  await agree(guest, host, "Fill the rest", "PLAY");
  await host.fireUntil(30);
  await host.reload();
  await guest.fireUntil(150);
  assert.deepEqual(await resultOf(host), await resultOf(guest));
});
