// Matches in the browser give the desktop's results, whatever draws and steps them.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { desktop, ROOT, temporaryFolder, visit } from "./browser.js";
import { Tab } from "./tab.js";

/** @type {["webgpu" | "gl", string][]} */
const WAYS = [
  ["webgpu", "gpu"],
  ["gl", "cpu"],
];

/** @param {string} replay */
function verify(replay) {
  return desktop(["replay", "-", "--engine", "reference"], { input: replay });
}

for (const [graphics, engine] of WAYS) {
  test(`a match with ${graphics} goes on after a reload, and the desktop verifies it`, async (t) => {
    const { context, site } = await visit(t, graphics);
    const tab = await Tab.open(context, `${site.address}?size=200x130&cells=1500&seed=5&limit=150&speed=15`);
    await tab.click("CONTINUE", "Fill the rest", "PLAY");
    await tab.fireUntil(30);
    await tab.page.keyboard.press("Space");
    await tab.see(/^Paused/);
    const { generation } = await tab.describe();
    await tab.until("the pause, stored", async () =>
      Object.values(await tab.storedFiles()).some((text) => text.includes(`\nat ${generation} `)),
    );

    await tab.reload();
    await tab.click("Resume");
    await tab.until("the same generation", (now) => now.generation === generation);
    await tab.fireUntil(150);

    const ending = await tab.ending();
    const result = verify(ending.replay);
    assert.deepEqual([ending.engine, result.generation, result.reason], [engine, 150, "limit"]);
    for (const player of ["red", "blue"]) {
      const presses = result.presses.filter((/** @type {string} */ press) => press.includes(player));
      assert(parseInt(presses[0]) < 30 && parseInt(presses.at(-1)) > 60, presses.join(" "));
    }
  });

  test(`the conformance cases give the same cells on the ${engine} engine`, async (t) => {
    const read = (/** @type {string} */ path) => readFileSync(path, "utf8");
    const [cases, replay] = [join(ROOT, "tests/conformance"), join(temporaryFolder(t), "case.l42")];
    /** @type {{ name: string, start: string, end: string, generations: number, sandbox: boolean, presses: string[] }[]} */
    const list = JSON.parse(read(join(cases, "cases.json")));
    assert.equal(list.length, 45);
    const { context, site } = await visit(t, graphics, { viewport: { width: 400, height: 300 } });
    const tab = await Tab.open(context, `${site.address}?engine=${engine}`);
    // A field of one colour is saved in the letters of plain Life.
    const cells = (/** @type {string} */ rle) =>
      rle
        .replace(/^#.*|rule = .*:|[\r\n]/gm, "")
        .replaceAll("o", "A")
        .replaceAll("b", ".");
    for (const { name, start, end, generations, sandbox, presses } of list) {
      const flags = [...presses.flatMap((press) => ["--press", press]), ...(sandbox ? ["--sandbox"] : [])];
      const simulate = ["simulate", join(cases, start), `--generations=${generations}`, "--engine=cpu"];
      const { generation } = desktop([...simulate, "--record", replay, ...flags]);
      await tab.openFile(replay);
      await tab.until(`the start of ${name}`, (now) => now.generation === 0);
      await tab.see("Timeline");
      await tab.page.keyboard.press("End");
      await tab.until(`the end of ${name}`, (now) => now.generation === generation);
      const { bytes } = await tab.downloadBy(() => tab.page.keyboard.press("Control+s"));
      assert.equal(cells(bytes.toString()), cells(read(join(cases, end))), name);
    }
  });

  test(`two computers play a big field with ${graphics}, and the desktop verifies it`, async (t) => {
    const { context, site } = await visit(t, graphics);
    const query = `size=1500x700&cells=40000&red=easy&blue=hard&seed=5&limit=60&speed=0&engine=${engine}`;
    const tab = await Tab.open(context, `${site.address}index.html?${query}`);
    await tab.click("CONTINUE", "PLAY");
    const ending = await tab.ending();
    const result = desktop(["replay", "-", "--engine", "cpu"], { input: ending.replay });
    assert.deepEqual([ending.engine, result.generation, result.width], [engine, 60, 1500]);
  });
}

test("no kernel is compiled in a way that stalls a match, and one that fails is done without", async (t) => {
  const { context, site } = await visit(t, "webgpu");
  const query = "size=640x512&cells=20000&red=easy&blue=easy&reinforcements=30&seed=5&limit=45&speed=6&engine=gpu";
  const tab = await Tab.open(context, `${site.address}?${query}`);
  // Of the deep kernels, every second one fails.
  await tab.find("CONTINUE");
  await tab.inWorker(`{
    const device = GPUDevice.prototype, { createShaderModule, createComputePipeline, createComputePipelineAsync } = device;
    Object.assign(globalThis, { stalling: [], deep: 0 });
    device.createShaderModule = function (descriptor) {
      const isDeep = /const DEPTH\\b[^=]*= [2-7]/.test(descriptor.code);
      return Object.assign(createShaderModule.call(this, descriptor), { isDeep });
    };
    device.createComputePipeline = function (descriptor) {
      stalling.push(descriptor.label);
      return createComputePipeline.call(this, descriptor);
    };
    device.createComputePipelineAsync = async function (descriptor) {
      if (descriptor.compute.module.isDeep && ++deep % 2 === 1) throw new Error("the driver gives up");
      return createComputePipelineAsync.call(this, descriptor);
    };
  }`);
  await tab.click("CONTINUE");
  await tab.find("PLAY");
  const beforePlay = /** @type {string[]} */ (await tab.inWorker("stalling.splice(0)"));
  await tab.click("PLAY");
  const ending = await tab.ending();
  assert(beforePlay.length > 0 && !beforePlay.includes("step_tiles"), String(beforePlay));
  assert.deepEqual(await tab.inWorker("[stalling, deep > 1]"), [[], true]);
  assert.deepEqual([ending.engine, verify(ending.replay).generation], ["gpu", 45]);
});

test("the page keeps its tuning for the next visit", async (t) => {
  const { context, site } = await visit(t, "webgpu");
  const tab = await Tab.open(context, `${site.address}?size=2048x2048&engine=gpu`);
  // Only hardware is tuned, so the next device is made to pass for that.
  await tab.inWorker(`Object.defineProperty(GPUAdapterInfo.prototype, "isFallbackAdapter", { value: false }), null`);
  await tab.loseDevice();
  await tab.click("CONTINUE");
  await tab.until("the tuning", async () =>
    (await tab.storedFiles())["life-for-two/tuning.json"]?.includes("tile_rows"),
  );
});

test("a hidden tab pauses, and a lost context does not end the match", async (t) => {
  const { context, site } = await visit(t, "gl");
  const tab = await Tab.open(context, `${site.address}?size=200x130&cells=1500&seed=5&limit=90&speed=15`);
  await tab.click("CONTINUE", "Fill the rest", "PLAY");
  await tab.fireUntil(5);
  const setHidden = (/** @type {boolean} */ value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
  };
  await tab.page.evaluate(setHidden, true);
  await tab.see(/^Paused/);
  await tab.page.evaluate(setHidden, false);
  await tab.loseDevice();
  await tab.see(/^Paused/);
  await tab.page.keyboard.press("Space");
  await tab.fireUntil(90);
  assert.equal(verify((await tab.ending()).replay).generation, 90);
});

test("the screen follows a match that leaves the worker no idle moment", async (t) => {
  const { context, site } = await visit(t, "gl");
  const tab = await Tab.open(context, `${site.address}?size=200x130&cells=1500&seed=5&limit=0&speed=0`);
  await tab.click("CONTINUE", "Fill the rest", "PLAY");
  await tab.see(/generation \d{2,},?\d{3}/);
  const { text } = await tab.see(/generation \d/);
  await tab.until("a later frame", (now) => now.widgets.every((widget) => widget.text !== text));
});

test("with neither way to draw, the page says so in plain text", async (t) => {
  const { context, site } = await visit(t, "none");
  const page = await context.newPage();
  await page.goto(site.address);
  await page.getByText("needs WebGPU or WebGL2").waitFor();
});
