// A phone, played by fingers alone.

import assert from "node:assert/strict";
import { test } from "node:test";

import { desktop, visit } from "./browser.js";
import { Tab } from "./tab.js";

const PHONE = { hasTouch: true, isMobile: true, deviceScaleFactor: 1.5 };

for (const viewport of [
  { width: 390, height: 844 },
  { width: 844, height: 390 },
]) {
  test(`two people play at ${viewport.width} × ${viewport.height}, and both fire with one touch`, async (t) => {
    const { context, site } = await visit(t, "gl", { ...PHONE, viewport });
    const tab = await Tab.open(context, `${site.address}?seed=5&cells=150&limit=30`);
    await tab.tap("CONTINUE", "Field");
    await tab.see("BLUE's turn");
    await tab.tap("Fill the rest", "PLAY");
    const pads = [await tab.find(/^RED Gnarl/), await tab.find(/^BLUE Explode/)];
    await tab.until("the start", (now) => now.generation);
    const fingers = await context.newCDPSession(tab.page);
    const touchPoints = pads.map((pad, id) => ({ ...pad, id }));
    await fingers.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
    const { presses } = desktop(["replay", "-", "--engine=cpu"], { input: (await tab.ending()).replay });
    assert.match(presses.join(" "), /^\d+:red:gnarl \d+:blue:explode$/);

    await fingers.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await tab.find("REMATCH");
    for (const { text, edges } of (await tab.describe()).widgets) {
      const [left, top, right, bottom] = edges.map(Math.round);
      assert(Math.min(left, top, viewport.width - right, viewport.height - bottom) >= 0, `${text} is at ${edges}`);
    }
    const size = await tab.page.locator("canvas").evaluate((canvas) => Reflect.get(canvas, "width"));
    assert.equal(size, viewport.width * PHONE.deviceScaleFactor);
  });
}

test("a box brings up digits, keeps them when the phone is turned, and Enter only puts them away", async (t) => {
  const { context, site } = await visit(t, "gl", { ...PHONE, viewport: { width: 390, height: 844 } });
  const tab = await Tab.open(context, site.address);
  const box = tab.control("Field Width");
  await tab.tap("Field Width");
  assert.equal(await box.getAttribute("inputmode"), "numeric");
  await tab.page.keyboard.insertText("6");
  await tab.page.setViewportSize({ width: 844, height: 390 });
  await tab.settle();
  await tab.page.keyboard.insertText("4");
  await tab.see("2,048 cells");
  await tab.page.keyboard.press("Enter");
  await tab.page.locator("input:focus").waitFor({ state: "detached" });
  await tab.settle();
  await tab.see("CONTINUE");
});

test("a resting thumb leaves the buttons alive, a cancelled touch places nothing, and a pattern can be pasted", async (t) => {
  const { context, site } = await visit(t, "gl", { ...PHONE, viewport: { width: 390, height: 844 } });
  const tab = await Tab.open(context, site.address);
  const fingers = await context.newCDPSession(tab.page);
  /**
   * @param {"touchStart" | "touchEnd" | "touchCancel"} type
   * @param {{ x: number, y: number, id: number }[]} touchPoints
   */
  const touch = (type, touchPoints) =>
    fingers.send("Input.dispatchTouchEvent", { type, touchPoints }).then(() => tab.settle());
  const [thumb, finger] = [
    { x: 2, y: 840, id: 0 },
    { ...(await tab.find("CONTINUE")), id: 1 },
  ];
  await touch("touchStart", [thumb]);
  await touch("touchStart", [thumb, finger]);
  await touch("touchEnd", []);
  const field = { ...(await tab.find("Field")), id: 0 };
  await tab.tap("Cell");
  await touch("touchStart", [field]);
  await touch("touchCancel", []);
  await tab.tap("Menu", "Files", "Paste…");
  await tab.page.getByLabel("Paste a pattern").fill("x = 3, y = 2\n3o$\no!");
  await tab.page.getByRole("button", { name: "Done" }).tap();
  await tab.see("Put down");
  await tab.until("the menu to close", (now) => !now.widgets.some(({ text }) => text === "Files"));
  await tab.see("RED's turn");
});

test("a field that would get a phone's tab killed is refused, and the page goes on", async (t) => {
  const { context, site } = await visit(t, "gl", { ...PHONE, viewport: { width: 390, height: 844 } });
  const tab = await Tab.open(context, `${site.address}?size=50000x50000`);
  await tab.tap("CONTINUE");
  await tab.see(/not enough memory for a field of 50,000 × 50,000/);
  await tab.tap("Preset: Classic", "CONTINUE");
  await tab.see("RED's turn");
});
