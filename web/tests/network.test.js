// Pages that play a desktop and each other, through a relay of the test's own.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";

import { desktop, temporaryFolder, visit } from "./browser.js";
import { RELAY, agree, startDesktop, startRelay } from "./relay.js";
import { Tab } from "./tab.js";

/** Nobody can die out on this field, wherever the presses land. */
const FIELD = { size: "120x80", cells: "1500", speed: "15" };

/**
 * Gives what the desktop program makes of a page's replay.
 * @param {import("./browser.js").Owner} owner
 * @param {Tab} tab
 */
async function resultOf(owner, tab) {
  const env = { ...process.env, LIFE_FOR_TWO_HOME: temporaryFolder(owner) };
  const { generation, red, blue, reason, presses } = desktop(["replay", "-", "--engine", "cpu"], {
    input: (await tab.ending()).replay,
    env,
  });
  return { generation, red, blue, reason, presses };
}

/**
 * The worker hears of it as it would from a real tab, which this browser never hides.
 * @param {Tab} tab
 * @param {boolean} isHidden
 */
function hide(tab, isHidden) {
  return tab.page.evaluate((value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    dispatchEvent(new Event("visibilitychange"));
  }, isHidden);
}

test("a page joins a desktop by a link, is reloaded and hidden in mid-match, and ends on the same field", async (t) => {
  await startRelay(t);
  const flags = Object.entries(FIELD).flatMap(([flag, value]) => [`--${flag}`, value]);
  const hosting = ["host", "--internet", "--relay", RELAY, "--seat", "rhythm", "--name", "Ada", "--limit", "240"];
  const host = startDesktop(t, [...hosting, ...flags]);
  const { context, site } = await visit(t, "gl", {}, [RELAY]);
  const tab = await Tab.open(context, `${site.address}#join=${await host.invite()}`);
  /** @type {string[]} */
  const contacts = [];
  tab.page.on("websocket", (socket) => contacts.push(socket.url()));
  context.on("request", (request) => request.url().startsWith(RELAY) && contacts.push(request.url()));
  await tab.reload();
  await tab.see(/^JOIN or Watch contacts the relay/);
  await tab.find("JOIN");
  assert.deepEqual(contacts, []);
  await tab.click("JOIN");
  await tab.see(/^Ada's game at the relay/);
  assert(contacts.length > 0);
  await tab.click("ACCEPT");
  await tab.see("Your turn");
  await tab.click("Fill the rest", "PLAY");
  await tab.see(/^Relayed \d+ ms/);
  await tab.fireUntil(40);
  await tab.reload();
  await tab.fireUntil(100);
  await hide(tab, true);

  const { agreed, generation, red, blue, reason, presses } = await host.result();
  assert.deepEqual([agreed, generation], [true, 240]);
  assert.deepEqual(await resultOf(t, tab), { generation, red, blue, reason, presses });
  const own = /** @type {string[]} */ (presses).filter((press) => press.includes(":blue:")).map(parseFloat);
  assert(Math.min(...own) < 40 && Math.max(...own) > 50, String(own));
});

test("a page hosts another by its QR code, is reloaded in mid-match, and a desktop watches", async (t) => {
  await startRelay(t);
  const { context, site } = await visit(t, "gl", {}, [RELAY]);
  /** @type {string[]} */
  const lateRequests = [];
  context.on("request", (request) => {
    if (request.url().startsWith(RELAY)) lateRequests.push(request.url());
  });
  const query = new URLSearchParams({ ...FIELD, limit: "150", relay: RELAY, name: "Ada" });
  const host = await Tab.open(context, `${site.address}?${query}`);
  await host.click("Play over the network");
  await host.see(/^HOST contacts only this relay/);
  assert.deepEqual(lateRequests, []);
  // A new release has taken the network part off the server.
  await host.page.evaluate(() => navigator.serviceWorker.ready.then(() => null));
  site.isOnline = false;
  await host.click("HOST");
  await host.find("The link as a QR code");
  const picture = join(temporaryFolder(t), "invite.png");
  await host.page.screenshot({ path: picture });
  const link = execFileSync("zbarimg", ["--quiet", "--raw", "--nodbus", picture], { encoding: "utf8" }).trim();
  assert(link.startsWith(`${site.address}#join=`) && lateRequests.length > 0, link);

  site.isOnline = true;
  const spectator = startDesktop(t, ["join", link, "--watch"]);
  await hide(host, true);
  const elsewhere = await (context.browser() ?? assert.fail()).newContext({ viewport: { width: 800, height: 600 } });
  const guest = await Tab.open(elsewhere, link);
  await guest.click("JOIN", "ACCEPT");
  await host.until("a call for attention", async () => (await host.page.title()).includes("Your rival is here"));
  await hide(host, false);
  await agree(host, guest, "Fill the rest", "PLAY");
  await host.fireUntil(30);
  await host.reload();
  await guest.fireUntil(150);

  const { agreed, generation, red, blue, reason, presses } = await spectator.result();
  assert.deepEqual([agreed, generation], [true, 150]);
  for (const tab of [host, guest]) assert.deepEqual(await resultOf(t, tab), { generation, red, blue, reason, presses });
});

test("a page says why it cannot follow an invite", async (t) => {
  const { context, site } = await visit(t, "gl");
  const tab = await Tab.open(context, `${site.address}#join=192.168.1.20:4242/k7mqx4tp`);
  await tab.see(/^A page can join only a game on the internet/);
  await tab.page.evaluate(() => (location.hash = "#join=internet-1.AAAA/k7mqx4tp"));
  await tab.see(/^The invite is cut off/);
});

test("the host, the guest and a spectator each survive a reload at every stage, with the score", async (t) => {
  const relay = await startRelay(t);
  const viewport = { width: 600, height: 450 };
  const { context, site } = await visit(t, "gl", { viewport }, [RELAY]);
  const elsewhere = () => (context.browser() ?? assert.fail()).newContext({ viewport });
  const host = await Tab.open(context, `${site.address}?${new URLSearchParams({ ...FIELD, relay: RELAY })}`);
  await host.click("Play over the network", "HOST");
  const link = (await host.see(/#join=/)).text;
  await relay.stop();
  await host.see(/^The relay cannot be reached/);
  await relay.start();
  await host.until("the relay", (now) => !now.widgets.some(({ text }) => text.startsWith("The relay cannot")));

  const guest = await Tab.open(await elsewhere(), link);
  await guest.click("JOIN");
  await guest.see("ACCEPT");
  await Promise.all([host.reload(), guest.reload()]);
  await host.see(link);
  await guest.click("ACCEPT");
  const spectator = await Tab.open(await elsewhere(), link);
  await spectator.click("Watch", "WATCH");
  const tabs = [host, guest, spectator];

  /** @param {(tab: Tab) => Promise<unknown>} isBack */
  const reloadEach = async (isBack) => {
    for (const tab of tabs) {
      await isBack(tab);
      await tab.reload();
      await isBack(tab);
      await tab.see(/^Relayed \d+ ms/);
    }
  };
  await reloadEach((tab) => tab.see(/^Relayed \d+ ms/));
  await agree(host, guest, "Fill the rest", "PLAY");
  await reloadEach((tab) => tab.until("play", (now) => (now.generation ?? 0) > 5));
  await guest.press("Escape");
  await guest.click("Resign");
  await reloadEach((tab) => tab.see("Score: RED 1 – 0 BLUE"));

  await agree(host, guest, "REMATCH", "Fill the rest", "PLAY");
  await host.until("play", (now) => (now.generation ?? 0) > 5);
  await host.press("Escape");
  await host.click("Resign");
  for (const tab of tabs) await tab.see("Score: RED 1 – 1 BLUE");
  await guest.click("Leave", "Leave now");
  await guest.see("CONTINUE");
  await guest.reload();
  await guest.see("CONTINUE");
});
