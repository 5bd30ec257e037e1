// The page for a screen reader and the keyboard.

import assert from "node:assert/strict";
import { test } from "node:test";

import axe from "axe-core";

import { visit } from "./browser.js";
import { Tab } from "./tab.js";

/**
 * @param {Tab} tab
 * @param {string} screen
 */
async function assertAccessible(tab, screen) {
  await tab.page.evaluate(axe.source);
  const { violations } = /** @type {axe.AxeResults} */ (await tab.page.evaluate("axe.run()"));
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  const findings = serious.map(({ id, nodes }) => `${id}: ${nodes[0]?.html}`);
  assert.deepEqual(findings, [], screen);
}

/**
 * @param {Tab} tab
 * @param {string | RegExp} text
 */
function hear(tab, text) {
  return tab.page.getByRole("log").getByText(text).first().waitFor({ state: "attached" });
}

test("a match is played by roles and the keyboard alone, and its turns and result are heard", async (t) => {
  const { context, site } = await visit(t, "gl");
  const tab = await Tab.open(context, `${site.address}?seed=5&cells=150&speed=30`);
  const { keyboard } = tab.page;
  await tab.choose("Play in turns", "BLUE: Easy", "Clock: Other");
  await tab.control("Generations").fill("15");
  await tab.choose("CONTINUE");
  await hear(tab, "RED's turn");
  await tab.choose("Fill the rest", "PLAY");
  for (const key of ["w", "r"]) {
    await tab.see(/choose a card/);
    await assertAccessible(tab, "turns");
    await keyboard.press(key);
    await hear(tab, key === "w" ? "RED fired Gnarl" : "RED passe");
  }
  await hear(tab, /wins|A draw/);
  await assertAccessible(tab, "result");
  await tab.choose("Review");
  await tab.see("Timeline");
  await assertAccessible(tab, "review");
});

test("no screen has a serious finding, and a dialog hides what it covers", async (t) => {
  const { context, site } = await visit(t, "gl");
  const tab = await Tab.open(context, `${site.address}?seed=5&cells=150&reinforcements=30`);
  /** @param {(string | RegExp)[]} names */
  const check = async (...names) => {
    for (const name of names) {
      await tab.choose(name);
      await assertAccessible(tab, String(name));
    }
  };
  await check("Speed, coach and house rules", "Power-ups", "Options");
  assert.equal(await tab.control("CONTINUE").count(), 0);
  await check("Close", "Help", "Close", "Play over the network", "Network: Join a game", "Close");
  await check(/Learn and climb/, "Start: Gnarl", "All lessons", "Page: Ladder", "Page: Puzzles", "Another: Grade 1");
  await check("All puzzles", "Close", "Sandbox", "Menu", "Leave for the settings", "CONTINUE", "Stamps");
  await check("Fill the rest", "PLAY");
});
