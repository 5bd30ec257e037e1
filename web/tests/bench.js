// Measures the page in Chromium, beside the desktop's release build with the feature `internet`.
// Run it with `npm run bench`.

import { setTimeout as sleep } from "node:timers/promises";

import { desktop, visit } from "./browser.js";
import { RELAY, startDesktop, startRelay } from "./relay.js";
import { Tab } from "./tab.js";

const ROUNDS = 5;
/** These are the desktop benchmark's own. */
const SOUP = { side: 4096, seed: 1, warmUp: 32, generations: 500 };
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

async function timeSoup() {
  const tab = await open("gl", "");
  await tab.click("Help");
  const { side, seed, warmUp, generations } = SOUP;
  const flags = ["--benchmark", "--engine=cpu", "--workload=soup", `--generations=${generations}`, `--seed=${seed}`];
  const options = { profile: "release", env: { ...process.env, RAYON_NUM_THREADS: "1" } };
  const [onPage, native] = /** @type {number[][]} */ ([[], []]);
  for (let round = 0; round < ROUNDS; round++) {
    onPage.push((side * side * generations) / (await tab.call("timeSoup", side, seed, warmUp, generations)));
    const { results } = desktop(flags, options);
    native.push(
      results.find((/** @type {{ engine: string }} */ { engine }) => engine === "cpu").cell_updates_per_second,
    );
  }
  const [page, thread] = [onPage, native].map((rates) => median(rates) / 1e9);
  const share = (page / thread).toFixed(2);
  console.log(
    `Soup: ${page.toFixed(1)} billion updates a second, which is ${share} of one native thread's ${thread.toFixed(1)}`,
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
