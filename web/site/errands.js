// What a browser allows only within the player's own gesture. src/ui/errand.rs marks the controls that need it.

/** @import { GameElement } from "./messages.js" */

import { element } from "./dom.js";

/** How long the clipboard waits for the game's text. */
const COPY_PATIENCE_MS = 30_000;

const picker = element("picker", HTMLInputElement);
let isPickerOpen = false;
/**
 * The write that a gesture has begun, and what gives it its text.
 * @type {{ give: (text: string) => void, written: Promise<void> } | undefined}
 */
let begunCopy;

for (const type of ["change", "cancel"]) picker.addEventListener(type, () => (isPickerOpen = false));

function beginCopy() {
  if (!globalThis.ClipboardItem || !navigator.clipboard) return;
  /** @type {(text: string) => void} */
  let give = () => {};
  /** @type {Promise<Blob>} */
  const blob = new Promise((resolve, reject) => {
    give = (text) => resolve(new Blob([text], { type: "text/plain" }));
    setTimeout(reject, COPY_PATIENCE_MS);
  });
  const written = navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
  const begun = (begunCopy = { give, written });
  written.catch(() => begunCopy === begun && (begunCopy = undefined));
}

/**
 * Does what a control that has just been pressed will ask for.
 * @param {GameElement} control
 */
export function runErrand({ errand, link }) {
  switch (errand) {
    case "pick-file":
      isPickerOpen = true;
      return picker.click();
    case "copy":
      return beginCopy();
    case "paste":
      return element("pasting", HTMLDialogElement).showModal();
    case "share":
      // A player who closes the sheet has only changed their mind.
      return void navigator.share({ url: link ?? "" }).catch(() => undefined);
  }
}

/** Opens the file dialog, unless the gesture has. */
export function pickFile() {
  if (!isPickerOpen) picker.click();
  isPickerOpen = false;
}

/**
 * Copies a text, and says whether that worked. If not, the player is given the text to copy.
 * @param {string} text
 */
export async function copy(text) {
  const begun = begunCopy;
  begunCopy = undefined;
  try {
    begun?.give(text);
    await (begun?.written ?? navigator.clipboard.writeText(text));
    return true;
  } catch {
    const field = element("uncopied", HTMLTextAreaElement);
    field.value = text;
    element("copying", HTMLDialogElement).showModal();
    field.select();
    return false;
  }
}
