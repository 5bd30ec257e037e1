// Telling the player when the browser may not keep their files.

/** @import { Send } from "./messages.js" */

import { element, isWebkit } from "./dom.js";

const TOLD_KEY = "life-for-two told of storage";

const unsaved = element("unsaved", HTMLElement);
const fragile = element("fragile", HTMLElement);
let hasAsked = false;

/** @param {BeforeUnloadEvent} event */
const askBeforeLeaving = (event) => event.preventDefault();

/** @param {string | null} cause Why nothing is being saved, or `null` once it is again. */
export function showUnsaved(cause) {
  unsaved.hidden = cause === null;
  element("unsaved-cause", HTMLElement).textContent = cause;
  if (cause === null) removeEventListener("beforeunload", askBeforeLeaving);
  else addEventListener("beforeunload", askBeforeLeaving);
}

/** Whether this is Safari's engine in a tab, which erases a site after a week without a visit. */
function erasesSites() {
  return isWebkit && !matchMedia("(display-mode: standalone)").matches;
}

/** Asks for lasting storage, and says so once if there is none. Call it when the player has something to lose. */
export async function askToKeep() {
  if (hasAsked) return;
  hasAsked = true;
  const isLasting = await navigator.storage?.persist?.().catch(() => false);
  if ((isLasting && !erasesSites()) || !unsaved.hidden) return;
  try {
    if (localStorage.getItem(TOLD_KEY)) return;
    localStorage.setItem(TOLD_KEY, "yes");
  } catch {
    // Where not even this is kept, the warning holds all the more.
  }
  fragile.hidden = false;
}

/** @param {Send} send */
export function passKeeping(send) {
  const [install, byHand] = [element("install", HTMLButtonElement), element("install-by-hand", HTMLElement)];
  addEventListener("beforeinstallprompt", (offer) => {
    [install.hidden, byHand.hidden] = [false, true];
    install.onclick = () => Reflect.get(offer, "prompt").call(offer);
  });
  for (const button of document.querySelectorAll(".export")) {
    button.addEventListener("click", () => send({ type: "export" }));
  }
  element("understood", HTMLButtonElement).onclick = () => (fragile.hidden = true);
}
