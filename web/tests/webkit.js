// The game in WebKit, which is Safari's engine. Playwright cannot drive the system's build, so this speaks WebDriver.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";

import { temporaryFolder } from "./browser.js";
import { Reader, describe, readWidgets } from "./reader.js";
import { assertShutIn } from "./relay.js";

/** @import { Owner } from "./browser.js" */

const DRIVER = "http://127.0.0.1:4444";
const NOTE_ENDINGS = "window.endings = []; addEventListener('match-over', (event) => endings.push(event.detail))";

function findBrowser() {
  const found = execFileSync("find", ["/usr/lib", "-name", "MiniBrowser"], { encoding: "utf8" }).split("\n")[0];
  return found || assert.fail("install webkit2gtk-driver");
}

/**
 * Starts a screen of the test's own, and gives its name.
 * @param {Owner} owner
 */
async function startScreen(owner) {
  const screen = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "900x760x24"]);
  owner.after(() => screen.kill());
  const [number] = await once(screen.stdout, "data");
  return `:${String(number).trim()}`;
}

/**
 * @param {string} path
 * @param {object} [body]
 */
async function ask(path, body) {
  const response = await fetch(DRIVER + path, body && { method: "POST", body: JSON.stringify(body) });
  const { value } = await response.json();
  assert(response.ok, `${path}: ${value?.error} ${value?.message}`);
  return value;
}

export class WebKitTab extends Reader {
  #session;

  /** @param {string} id */
  constructor(id) {
    super();
    this.#session = `/session/${id}`;
  }

  /**
   * Opens a browser with a new profile, which ends with its owner.
   * @param {Owner} owner
   * @param {string} address
   */
  static async open(owner, address) {
    assertShutIn();
    let stop = () => {};
    owner.after(() => stop());
    const [DISPLAY, HOME] = [await startScreen(owner), temporaryFolder(owner)];
    // WebKit's own sandbox does not run as root.
    const env = { PATH: process.env.PATH, DISPLAY, HOME, WEBKIT_DISABLE_SANDBOX_THIS_IS_DANGEROUS: "1" };
    const driver = spawn("WebKitWebDriver", [`--port=${new URL(DRIVER).port}`], {
      env,
      stdio: "ignore",
      detached: true,
    });
    await once(driver, "spawn");
    stop = () => void process.kill(-(driver.pid ?? assert.fail()), "SIGKILL");
    while (!(await fetch(`${DRIVER}/status`).catch(() => null))) await sleep(50);
    // Safari has this feature on.
    const options = { binary: findBrowser(), args: ["--automation", "--features=+AllowWebGLInWorkers"] };
    const { sessionId } = await ask("/session", {
      capabilities: { alwaysMatch: { "webkitgtk:browserOptions": options } },
    });
    const tab = new WebKitTab(sessionId);
    await tab.#load("/url", { url: address });
    return tab;
  }

  /**
   * @param {string} command
   * @param {object} body
   */
  async #load(command, body) {
    await ask(this.#session + command, body);
    await this.#run(NOTE_ENDINGS);
  }

  /** @param {string} script */
  #run(script) {
    return ask(`${this.#session}/execute/sync`, { script, args: [] });
  }

  /** @param {object} source */
  #act(source) {
    return ask(`${this.#session}/actions`, { actions: [source] });
  }

  /** @param {string} text */
  paste(text) {
    const event = "new ClipboardEvent('paste', { clipboardData, bubbles: true })";
    const given = `const clipboardData = new DataTransfer(); clipboardData.setData("text/plain", ${JSON.stringify(text)})`;
    return this.#run(`${given}; document.body.dispatchEvent(${event})`);
  }

  /** @returns {Promise<string>} */
  screenshot() {
    return ask(`${this.#session}/screenshot`);
  }

  reload() {
    return this.#load("/refresh", {});
  }

  /** @override */
  async describe() {
    return describe(await this.#run(`return (${readWidgets})([...document.querySelectorAll("#elements > *")])`));
  }

  /** @override @param {string} value */
  async press(value) {
    const actions = ["keyDown", "keyUp"].map((type) => ({ type, value }));
    await this.#act({ type: "key", id: "keyboard", actions });
  }

  /** @param {string[]} names */
  async click(...names) {
    for (const name of names) {
      await this.see(name);
      // A control may still be on its way to its place.
      await sleep(500);
      const [left, top, right, bottom] = (await this.see(name)).edges;
      const move = { type: "pointerMove", x: (left + right) >> 1, y: (top + bottom) >> 1 };
      const actions = [move, { type: "pointerDown", button: 0 }, { type: "pointerUp", button: 0 }];
      await this.#act({ type: "pointer", id: "mouse", actions });
    }
  }

  /** @returns {Promise<{ replay: string, engine: string }>} */
  ending() {
    return this.until("the match-over event", () => this.#run("return endings.at(-1)"));
  }
}
