// Measures the page in Chromium, beside the desktop's release build with the feature `internet`.
// Run it with `npm run bench`.

import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import { desktop, temporaryFolder, visit } from "./browser.js";
import { RELAY, startDesktop, startRelay } from "./relay.js";
import { Tab } from "./tab.js";

const ROUNDS = 5;
const SOUP = { side: 4096, generations: 2000 };
const PLAYED_SECONDS = 15;
const ROUND_TRIP_MS = 100;

/** @type {(() => unknown)[]} */
const cleanUps = [];
const owner = { after: (/** @type {() => unknown} */ cleanUp) => cleanUps.push(cleanUp) };
/** @type {(() => unknown)[]} */
const lastCleanUps = [];
const untilTheEnd = { after: (/** @type {() => unknown} */ cleanUp) => lastCleanUps.unshift(cleanUp) };
const median = (/** @type {number[]} */ values) => values.sort((a, b) => a - b)[values.length >> 1];

/**
 * @param {"webgpu" | "gl"} graphics
 * @param {string} query
 */
async function open(graphics, query) {
  await cleanUps.pop()?.();
  const { context, site } = await visit(owner, graphics, { viewport: { width: 1120, height: 780 } }, [RELAY]);
  return Tab.open(context, `${site.address}?${query}`);
}

/** @param {"webgpu" | "gl"} graphics */
async function timeStart(graphics) {
  const times = [];
  for (let round = 0; round < ROUNDS; round++) {
    const tab = await open(graphics, "");
    const { page } = tab;
    await tab.see("CONTINUE");
    // A screenshot waits until the browser has really drawn the frame.
    await page.screenshot({ clip: { x: 0, y: 0, width: 1, height: 1 } });
    times.push(await page.evaluate(() => performance.measure("start", "loaded").duration));
  }
  console.log(`From loaded files to the first screen, with ${graphics}: ${(median(times) / 1000).toFixed(2)} s`);
}

/** Gives a torus with a fifth of its cells red and a fifth blue. */
function soup() {
  const row = () => Array.from({ length: SOUP.side }, () => "...AB".charAt(5 * Math.random())).join("");
  const rule = `LifeForTwo:T${SOUP.side},${SOUP.side}`;
  return `x = ${SOUP.side}, y = ${SOUP.side}, rule = ${rule}\n${Array.from({ length: SOUP.side }, row).join("$\n")}!`;
}

/** Times the way from the start of a replay of soup to its end, with all that a review draws and keeps meanwhile. */
async function timeSoup() {
  const { side, generations } = SOUP;
  const replay = join(temporaryFolder(untilTheEnd), "soup.l42");
  const simulate = ["simulate", "-", "--engine=cpu", `--generations=${generations}`, "--record", replay];
  desktop(simulate, { profile: "release", input: soup() });
  const rates = [];
  for (let round = 0; round < ROUNDS; round++) {
    const tab = await open("gl", "");
    await tab.openFile(replay);
    await tab.see("Timeline");
    await tab.find("Field");
    const start = performance.now();
    await tab.press("End");
    await tab.until("the end", (now) => now.generation === generations);
    rates.push((1000 * side * side * generations) / (performance.now() - start));
  }
  console.log(
    `A review of soup, from its start to its end: ${(median(rates) / 1e9).toFixed(1)} billion updates a second`,
  );
}

/** @param {string} preset */
async function timeMatch(preset) {
  const tab = await open("gl", `preset=${preset}&seed=5&limit=0${preset === "classic" ? "&cells=300" : ""}`);
  await tab.click("CONTINUE", "Fill the rest", "PLAY");
  const rate = await playedSpeed(tab);
  console.log(`The ${preset} preset without WebGPU, both players firing: ${rate.toFixed(1)} generations a second`);
}

/** @param {number} speed */
async function timeRelayedMatch(speed) {
  const tab = await open("gl", "");
  await tab.see("CONTINUE");
  const flags = `host --internet --relay ${RELAY} --seat gnarl --seed 1 --cells 300 --limit 0 --speed ${speed}`;
  const invite = await startDesktop(untilTheEnd, flags.split(" "), "release").invite();
  await tab.page.evaluate((fragment) => (location.hash = fragment), `#join=${invite}`);
  await tab.click("JOIN");
  const pasted = performance.now();
  await tab.see("ACCEPT");
  const seconds = ((performance.now() - pasted) / 1000).toFixed(1);
  await tab.click("ACCEPT");
  await tab.see("Your turn");
  await tab.click("Fill the rest", "PLAY");
  const share = ((100 * (await playedSpeed(tab))) / speed).toFixed(1);
  console.log(`Against a desktop through a relay: ${seconds} s to the settings, and ${share} % of ${speed} a second`);
}

/** @param {Tab} tab */
async function playedSpeed(tab) {
  await tab.fireUntil(10);
  const look = async () => {
    const { isOver, generation } = await tab.describe();
    return { isOver, generation: generation ?? 0, time: performance.now() / 1000 };
  };
  const start = await look();
  let end = start;
  for (let round = 0; end.time < start.time + PLAYED_SECONDS; round++) {
    await tab.page.keyboard.press("qwe".charAt(round % 3));
    await tab.page.keyboard.press("poi".charAt(round % 3));
    await sleep(100);
    const now = await look();
    // A colour may die out early.
    if (now.isOver) break;
    end = now;
  }
  return (end.generation - start.generation) / (end.time - start.time);
}

await timeStart("webgpu");
await timeStart("gl");
await timeSoup();
for (const preset of ["classic", "large", "huge"]) await timeMatch(preset);
await startRelay(untilTheEnd, ROUND_TRIP_MS);
for (const speed of [6, 30]) await timeRelayedMatch(speed);
for (const cleanUp of [...cleanUps, ...lastCleanUps]) await cleanUp();
