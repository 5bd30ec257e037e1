// Reading the game's elements and waiting for them, in whichever browser.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";

/**
 * What can be read on the page.
 * @typedef {{ text: string, edges: [number, number, number, number] }} Widget
 * @typedef {{ widgets: Widget[], generation: number | null, isOver: boolean }} Description
 */

export const PATIENCE_MS = 60_000;

/**
 * Runs in the page.
 * @param {Element[]} elements
 * @returns {Widget[]}
 */
export function readWidgets(elements) {
  return elements.map((element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    return { text: element.ariaLabel ?? element.textContent ?? "", edges: [left, top, right, bottom] };
  });
}

/**
 * @param {Widget[]} widgets
 * @returns {Description}
 */
export function describe(widgets) {
  const [counted] = widgets.flatMap(({ text }) => /, generation ([\d,]+)$/.exec(text)?.[1] ?? []);
  const generation = counted === undefined ? null : Number(counted.replaceAll(",", ""));
  return { widgets, generation, isOver: widgets.some(({ text }) => text === "REMATCH") };
}

/** What a tab can do, once it can describe itself and press a key. */
export class Reader {
  /** @returns {Promise<Description>} */
  describe() {
    return assert.fail("each browser has its own way to read");
  }

  /**
   * @param {string} key
   * @returns {Promise<void>}
   */
  press(key) {
    return assert.fail(`each browser has its own way to press ${key}`);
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
      assert(Date.now() < deadline, `never saw ${what} among: ${texts}`);
      await sleep(40);
    }
  }

  /** @param {string | RegExp} label A string is the whole label. */
  see(label) {
    const fits = (/** @type {Widget} */ { text }) => (typeof label === "string" ? text === label : label.test(text));
    return this.until(String(label), (now) => now.widgets.find(fits));
  }

  /**
   * Has both players press all their keys in turn, until the match has got so far or is over.
   * @param {number} generation
   */
  async fireUntil(generation) {
    let round = 0;
    await this.until(`generation ${generation}`, async (now) => {
      await this.press("qwe".charAt(round % 3));
      await this.press("poi".charAt(round++ % 3));
      return now.isOver || (now.generation ?? 0) >= generation;
    });
  }
}
