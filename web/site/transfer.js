// Files and text on their way in and out: picking, dropping, pasting and downloading.

/** @import { Send } from "./messages.js" */

import { element } from "./dom.js";
import { isBrowsersOwn } from "./input.js";

/** How long a download's address lasts. A browser reads it a little after the click. */
const DOWNLOAD_LIFE_MS = 60_000;

const picker = element("picker", HTMLInputElement);

/** @param {Send} send */
export function passTransfers(send) {
  /** @param {DataTransfer | null} data */
  const take = (data) => {
    const [file, text] = [data?.files[0], data?.getData("text/plain")];
    if (data && data.files.length > 1) send({ type: "notice", text: "only the first of those files is opened" });
    if (file) send({ type: "file", file });
    else if (text) send({ type: "paste", text });
  };
  window.addEventListener("dragover", (event) => event.preventDefault());
  window.addEventListener("drop", (event) => {
    event.preventDefault();
    take(event.dataTransfer);
  });
  document.addEventListener("paste", (event) => {
    if (isBrowsersOwn(event)) return;
    event.preventDefault();
    take(event.clipboardData);
  });
  document.addEventListener("copy", (event) => isBrowsersOwn(event) || send({ type: "copy" }));
  const pasted = element("pasted", HTMLTextAreaElement);
  element("pasting", HTMLDialogElement).addEventListener("close", () => {
    if (pasted.value.trim()) send({ type: "paste", text: pasted.value });
    pasted.value = "";
  });
  picker.addEventListener("cancel", () => send({ type: "noFile" }));
  picker.addEventListener("change", () => {
    const file = picker.files?.[0];
    send(file ? { type: "file", file } : { type: "noFile" });
    // The same file may be picked again.
    picker.value = "";
  });
}

/** @param {File} file */
export function download(file) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = file.name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_LIFE_MS);
}
