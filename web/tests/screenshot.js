// Takes the manual's picture of the page on a phone. docs/screenshots.sh runs it.

import { join } from "node:path";

import { ROOT, visit } from "./browser.js";
import { Tab } from "./tab.js";

/** @type {(() => unknown)[]} */
const cleanUps = [];
const phone = { hasTouch: true, isMobile: true, viewport: { width: 844, height: 390 } };
const { context, site } = await visit({ after: (cleanUp) => cleanUps.push(cleanUp) }, "gl", phone);
const tab = await Tab.open(context, `${site.address}?seed=5&cells=150&speed=2`);
await tab.tap("CONTINUE", "Fill the rest", "PLAY");
await tab.until("the start", (now) => (now.generation ?? 0) >= 4);
await tab.tap(/^RED Gnarl/, /^BLUE Explode/);
await tab.page.screenshot({ path: join(ROOT, "docs/images/phone.png") });
await cleanUps.pop()?.();
