// The sandbox on the page.

import assert from "node:assert/strict";
import { test } from "node:test";

import { visit } from "./browser.js";
import { Tab } from "./tab.js";

const R_PENTOMINO = "#N Methuselah\nx = 3, y = 3\nb2o$2o$bo!";

for (const [graphics, engine] of /** @type {const} */ ([
  ["gl", "cpu"],
  ["webgpu", "gpu"],
])) {
  test(`a field with no edges grows on the ${engine} engine, and is kept through a reload`, async (t) => {
    const { context, site } = await visit(t, graphics, { serviceWorkers: "block" });
    const tab = await Tab.open(context, `${site.address}?engine=${engine}`);
    const [chooser] = await Promise.all([tab.page.waitForEvent("filechooser"), tab.click(/^Open/)]);
    await chooser.setFiles({ name: "r.rle", mimeType: "text/plain", buffer: Buffer.from(R_PENTOMINO) });
    await tab.click("Go to a generation");
    await tab.see("GO");
    await tab.page.keyboard.press("ControlOrMeta+a");
    await tab.page.keyboard.type("1103");
    await tab.click("GO");
    await tab.see(/^generation 1,103$/);
    await tab.see(/^live cells 116$/);
    await tab.until("the saved run", async () =>
      Object.values(await tab.storedFiles()).some((text) => text.includes('"generation":1103')),
    );

    await tab.reload();
    await tab.click("Sandbox");
    await tab.see(/^live cells 116$/);
    const { bytes } = await tab.download("Menu", "Save as RLE…");
    assert.match(String(bytes), /Pos=-?\d+,-?\d+.*\nx = 501, y = 525, rule = B3\/S23\n/s);
  });
}
