// Matches in WebKit.

import assert from "node:assert/strict";
import { test } from "node:test";

import { SITE, desktop, visit } from "./browser.js";
import { RELAY, startRelay } from "./relay.js";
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

test("a page in WebKit hosts one in Chromium through a relay, and is reloaded in mid-match", async (t) => {
  await startRelay(t);
  const { context, site } = await visit(t, "gl", {}, [RELAY]);
  const host = await WebKitTab.open(t, `${site.address}?${MATCH}&relay=${RELAY}`);
  await host.click("Play over the network", "HOST");
  const guest = await Tab.open(context, (await host.see(/#join=/)).text);
  await guest.click("JOIN", "ACCEPT");
  for (const button of ["Fill the rest", "PLAY"]) {
    await guest.click(button);
    await host.see(new RegExp(`Press “${button}” to agree`));
    await host.click(button);
  }
  await host.fireUntil(30);
  await host.reload();
  await guest.fireUntil(150);
  assert.deepEqual(await resultOf(host), await resultOf(guest));
});
