// Files and text on their way in and out: picking, dropping, pasting, copying and downloading.

/** @import { Send } from "./messages.js" */

import { element } from "./dom.js";
import { isInDialog } from "./input.js";

/** How long a download's address lasts. A browser reads it a little after the click. */
const DOWNLOAD_LIFE_MS = 60_000;

const picker = element("picker", HTMLInputElement);

/** @param {Send} send */
export function passTransfers(send) {
  /** @param {DataTransfer | null} data */
  const take = (data) => {
    const [file, text] = [data?.files[0], data?.getData("text/plain")];
    if (file) send({ type: "file", file });
    else if (text) send({ type: "paste", text });
  };
  window.addEventListener("dragover", (event) => event.preventDefault());
  window.addEventListener("drop", (event) => {
    event.preventDefault();
    take(event.dataTransfer);
  });
  document.addEventListener("paste", (event) => {
    event.preventDefault();
    take(event.clipboardData);
  });
  document.addEventListener("copy", (event) => isInDialog(event) || send({ type: "copy" }));
  picker.addEventListener("cancel", () => send({ type: "noFile" }));
  picker.addEventListener("change", () => {
    const file = picker.files?.[0];
    send(file ? { type: "file", file } : { type: "noFile" });
    // The same file may be picked again.
    picker.value = "";
  });
}

export function pickFile() {
  picker.click();
}

/** @param {File} file */
export function download(file) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = file.name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_LIFE_MS);
}

/**
 * Copies a text. Where the page may not write to the clipboard, the player is given the text to copy.
 * @param {string} text
 */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    const field = element("uncopied", HTMLTextAreaElement);
    field.value = text;
    element("copying", HTMLDialogElement).showModal();
    field.select();
  }
}
