// What the browser keeps, and files and links on their way in and out.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { desktop, ROOT, temporaryFolder, visit } from "./browser.js";
import { Tab } from "./tab.js";

const GLIDER = "#N A glider\nx = 3, y = 3\nbo$2bo$3o!";
const sample = (/** @type {string} */ name) => readFileSync(join(ROOT, "tests/samples", name), "utf8");

/** @param {Tab} tab */
async function playBriefly(tab) {
  await tab.click("CONTINUE", "Fill the rest", "PLAY");
  await tab.fireUntil(2);
}

/** @param {Tab} tab */
async function storedMatches(tab) {
  return Object.entries(await tab.storedFiles()).flatMap(([path, text]) => (path.endsWith(".l42") ? [text] : []));
}

/**
 * Gives a folder with a ZIP's files, as a program other than the game reads them.
 * @param {import("node:test").TestContext} t
 * @param {Uint8Array} bytes
 */
function unpack(t, bytes) {
  const folder = temporaryFolder(t);
  writeFileSync(join(folder, "export.zip"), bytes);
  execFileSync("python3", ["-m", "zipfile", "-e", "export.zip", "."], { cwd: folder });
  return folder;
}

test("two tabs lose nothing of each other's, and neither takes the other's match", async (t) => {
  const { context, site } = await visit(t, "gl");
  const one = await Tab.open(context, `${site.address}?seed=1&size=100x60&cells=400`);
  const other = await Tab.open(context, `${site.address}?seed=2&size=100x60&cells=400`);
  await playBriefly(one);
  await one.page.keyboard.press("Space");
  await other.see("Recent matches");
  assert(!(await other.describe()).widgets.some(({ text }) => text === "Resume"));
  await other.click("Options");
  await Promise.all([one.page.keyboard.press("m"), other.click(/^Reduce flashing/)]);
  await other.click("Close");
  await other.until("both changes", async () => {
    const preferences = (await other.storedFiles())["life-for-two/preferences.toml"] ?? "";
    return preferences.includes("reduce_flashing = true") && preferences.includes("muted = true");
  });
  await one.page.close();
  await other.see("Resume");
  await playBriefly(other);
  await other.until("two matches", async () => (await storedMatches(other)).length === 2);
});

test("the frozen database opens, and all of it can be exported", async (t) => {
  const { context, site } = await visit(t, "gl");
  /** @type {{ version: number, files: { path: string, sample: string, modified: number, revision: number }[] }} */
  const { version, files } = JSON.parse(sample("browser-database-v1.json"));
  const rows = files.map(({ sample: name, ...row }) => ({ ...row, text: sample(name) }));
  const blank = await context.newPage();
  await blank.route("**/blank", (route) => route.fulfill({ contentType: "text/html", body: "" }));
  await blank.goto(`${site.address}blank`);
  await blank.evaluate(
    ({ version, rows }) => {
      const request = indexedDB.open("life-for-two", version);
      request.onupgradeneeded = () => {
        const store = request.result.createObjectStore("files", { keyPath: "path" });
        rows.forEach(({ text, ...row }) => store.put({ ...row, bytes: new TextEncoder().encode(text) }));
      };
      return new Promise((resolve) => (request.onsuccess = () => resolve(request.result.close())));
    },
    { version, rows },
  );
  const tab = await Tab.open(context, site.address);
  await tab.see("Learn and climb");
  const { name, bytes } = await tab.download("Options", "Export everything");
  assert.equal(name, "life-for-two.zip");
  const folder = unpack(t, bytes);
  for (const { path, text } of rows) {
    const exported = existsSync(join(folder, path)) ? readFileSync(join(folder, path), "utf8") : undefined;
    assert.equal(exported, path.endsWith(".seat") ? undefined : text, path);
  }
  await tab.click("Close", "Recent matches", /^(Watch|Review)/);
  await tab.see("Timeline");
});

test("storage that is full says so, asks before leaving, and is used again when there is room", async (t) => {
  const { context, site } = await visit(t, "gl", { serviceWorkers: "block" });
  const browser = await context.newCDPSession(await context.newPage());
  const { origin } = new URL(site.address);
  await browser.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  const tab = await Tab.open(context, site.address);
  await tab.page.keyboard.press("m");
  const warning = tab.page.getByRole("alert").filter({ hasText: "storage is full" });
  await warning.waitFor();
  await playBriefly(tab);
  const [question] = await Promise.all([tab.page.waitForEvent("dialog"), tab.page.close({ runBeforeUnload: true })]);
  await question.dismiss();
  assert(await warning.isVisible());
  await browser.send("Storage.overrideQuotaForOrigin", { origin });
  await tab.see(/keeps your files again/);
  assert(await warning.isHidden());
  assert.equal((await storedMatches(tab)).length, 1);
});

test("storage that is forbidden gives a notice, and the game goes on", async (t) => {
  const { context, site } = await visit(t, "gl", { serviceWorkers: "block" });
  const fault = "indexedDB.open = () => { throw new DOMException('no', 'SecurityError'); };";
  await context.route("**/store.js", async (route) => {
    await route.fulfill({ contentType: "text/javascript", body: fault + (await (await route.fetch()).text()) });
  });
  const tab = await Tab.open(context, site.address);
  await tab.page.keyboard.press("m");
  await tab.page.getByText("does not let this page keep files").waitFor();
  await playBriefly(tab);
});

test("a file opens by picking, dropping or pasting, and saves as a download", async (t) => {
  const { context, site } = await visit(t, "gl");
  const tab = await Tab.open(context, site.address);
  const [chooser] = await Promise.all([tab.page.waitForEvent("filechooser"), tab.click(/^Open/)]);
  await chooser.setFiles({ name: "glider.rle", mimeType: "text/plain", buffer: Buffer.from(GLIDER) });
  await tab.see("A glider");
  const { name, bytes } = await tab.download("Menu", "Save as RLE…");
  assert.match(`${name} ${bytes}`, /\.rle .*A glider/s);

  await tab.page.evaluate((text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "../match.l42"));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  }, sample("replay-v3-turns.l42"));
  await tab.see("Timeline");

  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await tab.page.evaluate((text) => navigator.clipboard.writeText(text), GLIDER.replace("A glider", "Pasted"));
  await tab.page.keyboard.press("ControlOrMeta+v");
  await tab.see("Pasted");
});

test("a shared link opens the replay or the puzzle, and a bad one stays text", async (t) => {
  const { context, site } = await visit(t, "gl", { permissions: ["clipboard-read", "clipboard-write"] });
  const tab = await Tab.open(context, `${site.address}?seed=5&limit=20&speed=0`);
  await playBriefly(tab);
  await tab.click("Share", "Copy a link to the replay");
  await tab.see(/^Copied a link/);
  const link = await tab.page.evaluate(() => navigator.clipboard.readText());
  assert(link.startsWith(`${site.address}#replay=`), link);

  const friend = await Tab.open(context, link);
  await friend.see("Timeline");
  await friend.reload();
  await friend.see("Timeline");
  const { bytes } = await friend.download("Share", "Save the replay…");
  const verify = (/** @type {string} */ input) => desktop(["replay", "-", "--engine=cpu"], { input });
  assert.deepEqual(verify(String(bytes)), verify((await tab.ending()).replay));

  await friend.page.goto(`${site.address}#puzzle=${sample("links-v1.txt").trim().split("#puzzle=")[1]}`);
  await friend.see(/^Get RED ahead/);
  await friend.page.goto(`${site.address}?preset=<img src=x>#replay=1.AAAA`);
  await friend.started();
  await friend.see(/^Cannot open that link: .*cut off or damaged/);
  await friend.see(/invalid value '<img src=x>'/);
});

test("a player is told once that files may go, and an export comes back after the site's data is cleared", async (t) => {
  const { context, site } = await visit(t, "gl", { serviceWorkers: "block" });
  const tab = await Tab.open(context, `${site.address}?seed=1&size=100x60&cells=400`);
  await playBriefly(tab);
  await tab.page.goBack();
  await tab.see("Resume");
  const bar = tab.page.getByRole("complementary", { name: "Keeping your games" });
  const [download] = await Promise.all([
    tab.page.waitForEvent("download"),
    bar.getByText("Export", { exact: true }).click(),
  ]);
  const folder = unpack(t, readFileSync(await download.path()));
  const [path] = Object.keys(await tab.storedFiles()).filter((path) => path.endsWith(".l42"));
  const played = readFileSync(join(folder, path ?? assert.fail("no match is stored")), "utf8");
  await tab.until("the match, stored as it was left", async () => (await storedMatches(tab))[0] === played);
  await tab.reload();
  await tab.find("Resume");
  assert(await bar.isHidden());

  const browser = await context.newCDPSession(tab.page);
  await browser.send("Storage.clearDataForOrigin", { origin: new URL(site.address).origin, storageTypes: "indexeddb" });
  await tab.settle();
  await tab.until("the match, written again", async () => (await storedMatches(tab))[0] === played);

  const empty = await (context.browser() ?? assert.fail()).newContext({ viewport: { width: 800, height: 600 } });
  const other = await Tab.open(empty, site.address);
  const [chooser] = await Promise.all([other.page.waitForEvent("filechooser"), other.click("Options", "Import…")]);
  await chooser.setFiles(await download.path());
  await other.see(/1 added/);
  await other.see("Resume");
  await other.until("the match, imported", async () => (await storedMatches(other))[0] === played);
});
