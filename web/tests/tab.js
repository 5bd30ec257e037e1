// The game in one tab of Chromium, played by the roles and labels of its elements.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";

import { PATIENCE_MS, Reader, describe, readWidgets } from "./reader.js";

/** @import { BrowserContext, Page } from "playwright-core" */

/** The time after which the game takes a touch to be meant for what is on show. */
const LOOKING_MS = 800;

export class Tab extends Reader {
  /** @type {{ replay: string, engine: string }[]} */
  endings = [];

  /** @param {Page} page */
  constructor(page) {
    super();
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

  /** @param {string} script */
  inWorker(script) {
    return (this.page.workers().at(-1) ?? assert.fail("the game has no worker")).evaluate(script);
  }

  /** Nothing outside the game can get hold of its context, so this calls what the browser's event would. */
  async loseDevice() {
    await this.inWorker(`import("./host.js").then((host) => host.hooks.onContextLost())`);
    await this.see(/^The graphics device was lost/);
  }

  /**
   * Opens a file, as if it had been picked.
   * @param {string} path
   */
  openFile(path) {
    return this.page.locator("#picker").setInputFiles(path);
  }

  /** @override */
  async describe() {
    return describe(await this.page.locator("#elements > *").evaluateAll(readWidgets));
  }

  /** @override @param {string} key */
  press(key) {
    return this.page.keyboard.press(key);
  }

  /** @param {string | RegExp} name */
  control(name) {
    const [main, options] = [this.page.getByRole("main"), { name, exact: true }];
    const roles = /** @type {const} */ (["button", "checkbox", "textbox", "img"]);
    return roles
      .map((role) => main.getByRole(role, options))
      .reduce((one, other) => one.or(other))
      .first();
  }

  /**
   * Gives the middle of a control, once it has come to rest.
   * @param {string | RegExp} name
   */
  async find(name) {
    await this.see(name);
    for (let before = ""; ; await sleep(300)) {
      const box = await this.control(name).boundingBox();
      if (box && JSON.stringify(box) === before) return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
      before = JSON.stringify(box);
    }
  }

  /** Waits until the game has had time to draw what it was told. */
  async settle() {
    const frame = () => new Promise((resolve) => requestAnimationFrame(resolve));
    for (let count = 0; count < 3; count++) {
      await sleep(40);
      await this.page.workers().at(-1)?.evaluate(frame);
    }
  }

  /** @param {(string | RegExp)[]} names */
  async click(...names) {
    for (const name of names) {
      await this.find(name);
      await this.control(name).click();
      await this.settle();
    }
  }

  /** @param {(string | RegExp)[]} names */
  async tap(...names) {
    for (const name of names) {
      await this.find(name);
      await sleep(LOOKING_MS);
      await this.control(name).tap();
      await this.settle();
    }
  }

  /**
   * Goes to a control with Tab, and presses it.
   * @param {(string | RegExp)[]} names
   */
  async choose(...names) {
    for (const name of names) {
      await this.see(name);
      const hasFocus = () => this.control(name).evaluate((element) => element === document.activeElement);
      for (let presses = 0; !(await hasFocus()); presses++) {
        assert(presses < 200, `Tab does not reach ${name}`);
        await this.page.keyboard.press("Tab");
      }
      await this.page.keyboard.press("Enter");
      await this.settle();
    }
  }

  ending() {
    return this.until("the match-over event", () => this.endings.at(-1));
  }

  /** @param {(string | RegExp)[]} labels */
  download(...labels) {
    return this.downloadBy(() => this.click(...labels));
  }

  /** @param {() => Promise<unknown>} deed */
  async downloadBy(deed) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), deed()]);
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
      // Opening it would make an empty one.
      if ((await indexedDB.databases()).length === 0) return {};
      const database = await answer(indexedDB.open("life-for-two"));
      /** @type {{ path: string, bytes: Uint8Array }[]} */
      const rows = await answer(database.transaction("files").objectStore("files").getAll());
      database.close();
      return Object.fromEntries(rows.map(({ path, bytes }) => [path, new TextDecoder().decode(bytes)]));
    });
  }
}
