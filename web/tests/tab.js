// The game in one tab, played by the labels of its widgets.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";

/** @import { BrowserContext, Page } from "playwright-core" */

/**
 * What src/shell/web/page.rs describes.
 * @typedef {{ text: string, edges: [number, number, number, number] }} Widget
 * @typedef {object} Description
 * @property {string} screen
 * @property {string | null} backend
 * @property {boolean} isMoving
 * @property {number | null} generation
 * @property {boolean} hasUnseenInput
 * @property {Widget[]} widgets
 */

const PATIENCE_MS = 60_000;

export class Tab {
  /** @type {{ replay: string, engine: string }[]} */
  endings = [];

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    page.setDefaultTimeout(PATIENCE_MS);
  }

  /**
   * @param {BrowserContext} context
   * @param {string} address
   */
  static async open(context, address) {
    const tab = new Tab(await context.newPage());
    await tab.page.exposeFunction("noteEnding", (/** @type {Tab["endings"][0]} */ ending) => tab.endings.push(ending));
    await tab.page.addInitScript("addEventListener('match-over', (event) => noteEnding(event.detail))");
    await tab.page.goto(address);
    await tab.started();
    return tab;
  }

  async started() {
    await this.page.locator("#cover:not([hidden]) #loading:not([hidden])").waitFor({ state: "detached" });
    assert(await this.page.locator("#cover").isHidden(), await this.page.locator("#cover").innerText());
  }

  async reload() {
    await this.page.reload();
    await this.started();
  }

  /**
   * Calls a function that the game's module exports.
   * @param {string} name
   * @param {unknown[]} values
   */
  call(name, ...values) {
    const worker = this.page.workers().at(-1) ?? assert.fail("the game has no worker");
    return worker.evaluate(({ name, values }) => Reflect.get(globalThis, "game")[name](...values), { name, values });
  }

  /** @returns {Promise<Description>} */
  async describe() {
    return JSON.parse(await this.call("describe"));
  }

  /**
   * Gives the first result that is not false or missing.
   * @template T
   * @param {string} what
   * @param {(now: Description) => T | Promise<T>} look
   */
  async until(what, look) {
    const deadline = Date.now() + PATIENCE_MS;
    for (;;) {
      const now = await this.describe();
      const found = await look(now);
      if (found) return found;
      const texts = now.widgets.map((widget) => widget.text).join(" | ");
      assert(Date.now() < deadline, `never saw ${what} on the screen "${now.screen}", which has: ${texts}`);
      await sleep(40);
    }
  }

  /** @param {string} screen */
  reach(screen) {
    return this.until(screen, (now) => now.screen === screen);
  }

  /** @param {string | RegExp} label A string is the whole label. */
  see(label) {
    const fits = (/** @type {Widget} */ { text }) => (typeof label === "string" ? text === label : label.test(text));
    // A box to tick has the same label as the words to its left.
    return this.until(String(label), (now) => now.widgets.filter(fits).sort((a, b) => b.edges[0] - a.edges[0])[0]);
  }

  /**
   * Gives the middle of a widget, once it has come to rest.
   * @param {string | RegExp} label
   */
  async find(label) {
    for (let before = ""; ; await sleep(150)) {
      const { edges } = await this.see(label);
      if (String(edges) === before) return { x: (edges[0] + edges[2]) / 2, y: (edges[1] + edges[3]) / 2 };
      before = String(edges);
    }
  }

  async settle() {
    await sleep(50);
    await this.until("the input taken", (now) => !now.hasUnseenInput);
  }

  /** @param {(string | RegExp)[]} labels */
  async click(...labels) {
    for (const label of labels) {
      const { x, y } = await this.find(label);
      await this.page.mouse.click(x, y);
      await this.settle();
    }
  }

  /** @param {(string | RegExp)[]} labels */
  async tap(...labels) {
    for (const label of labels) {
      const { x, y } = await this.find(label);
      await this.page.touchscreen.tap(x, y);
      await this.settle();
    }
  }

  /**
   * Has both players press all their keys in turn, until the match has got so far or is over.
   * @param {number} generation
   */
  async fireUntil(generation) {
    let round = 0;
    await this.until(`generation ${generation}`, async (now) => {
      await this.page.keyboard.press("qwe".charAt(round % 3));
      await this.page.keyboard.press("poi".charAt(round++ % 3));
      return now.screen === "result" || (now.generation ?? 0) >= generation;
    });
  }

  ending() {
    return this.until("the match-over event", () => this.endings.at(-1));
  }

  /** @param {(string | RegExp)[]} labels */
  async download(...labels) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.click(...labels)]);
    return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
  }

  /**
   * Gives the text of each file in the browser's database, by its path.
   * @returns {Promise<Record<string, string>>}
   */
  storedFiles() {
    return this.page.evaluate(async () => {
      const answer = (/** @type {IDBRequest} */ request) =>
        new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const database = await answer(indexedDB.open("life-for-two"));
      /** @type {{ path: string, bytes: Uint8Array }[]} */
      const rows = await answer(database.transaction("files").objectStore("files").getAll());
      database.close();
      return Object.fromEntries(rows.map(({ path, bytes }) => [path, new TextDecoder().decode(bytes)]));
    });
  }
}
