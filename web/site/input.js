// Passing on the mouse, fingers and keys.

/** @import { Modifiers, PointerPhase, Send } from "./messages.js" */

import { stage } from "./dom.js";
import { describedAs } from "./elements.js";

const IS_APPLE = /Mac|iPhone|iPad/.test(navigator.userAgent);
/** The keys that are the game's with Ctrl or Cmd. Every other such key stays the browser's. */
const SHORTCUTS = new Set(["a", "o", "s", "y", "z"]);
const BROWSER_KEYS = new Set(["F5", "F11", "F12"]);

let keepsTab = false;

/** @param {boolean} value Whether Tab is to do nothing, because it lies beside a player's keys. */
export function setKeepsTab(value) {
  keepsTab = value;
}

/**
 * @param {MouseEvent | KeyboardEvent} event
 * @returns {Modifiers}
 */
function modifiersOf(event) {
  // AltGr arrives as Ctrl and Alt on Windows, and a pinch on a touchpad as the wheel with Ctrl.
  const isPinch = event instanceof WheelEvent && event.ctrlKey;
  const command = isPinch || (IS_APPLE ? event.metaKey : event.ctrlKey && !event.altKey);
  return { alt: event.altKey, shift: event.shiftKey, command };
}

/**
 * Whether an event is in a box of text, or in one of the page's own dialogs and bars.
 * @param {Event} event
 */
export function isBrowsersOwn(event) {
  return event.target instanceof Element && event.target.closest("input, dialog, aside") !== null;
}

/** @param {Send} send */
function passPointers(send) {
  /** @param {PointerPhase} phase */
  const pass = (phase) => (/** @type {PointerEvent} */ event) => {
    if (isBrowsersOwn(event)) return;
    if (phase === "down") {
      // The keys go back to the game.
      if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
      stage.setPointerCapture(event.pointerId);
    }
    const finger = event.pointerType === "touch" ? event.pointerId >>> 0 : null;
    const { pageX, pageY, buttons } = event;
    send({ type: "pointer", phase, at: [pageX, pageY], buttons: buttons & 7, finger, modifiers: modifiersOf(event) });
  };
  stage.addEventListener("pointerdown", pass("down"));
  stage.addEventListener("pointermove", pass("move"));
  stage.addEventListener("pointerup", pass("up"));
  stage.addEventListener("pointercancel", pass("cancel"));
  stage.addEventListener("pointerleave", (event) => event.pointerType === "touch" || pass("cancel")(event));
  stage.addEventListener("contextmenu", (event) => isBrowsersOwn(event) || event.preventDefault());
  stage.addEventListener("mousedown", (event) => {
    if (isBrowsersOwn(event)) return;
    // A click gives no button the keys, but a page in a frame has to take it from the one around it.
    event.preventDefault();
    window.focus();
  });
  const passWheel = (/** @type {WheelEvent} */ event) => {
    event.preventDefault();
    const isInLines = event.deltaMode !== WheelEvent.DOM_DELTA_PIXEL;
    send({ type: "wheel", by: [event.deltaX, event.deltaY], isInLines, modifiers: modifiersOf(event) });
  };
  stage.addEventListener("wheel", passWheel, { passive: false });
}

/**
 * Whether a key goes to the game, rather than to the browser or the element that has the focus.
 * @param {KeyboardEvent} event
 */
function isForGame(event) {
  const { key, target } = event;
  if (key === "Tab" || BROWSER_KEYS.has(key) || event.isComposing) return false;
  if (target instanceof HTMLInputElement && describedAs(target)) {
    if (key !== "Enter" && key !== "Escape") return false;
    // A phone's Enter only puts its keyboard away.
    const isDone = key === "Escape" || !matchMedia("(pointer: coarse)").matches;
    setTimeout(() => target.blur());
    return isDone;
  }
  const pressesButton = target instanceof HTMLButtonElement && (key === "Enter" || key === " ");
  return !pressesButton && !isBrowsersOwn(event);
}

/** @param {Send} send */
function passKeys(send) {
  const pass = (/** @type {KeyboardEvent} */ event) => {
    if (event.key === "Tab" && keepsTab) event.preventDefault();
    if (!isForGame(event)) return;
    const modifiers = modifiersOf(event);
    const letter = /^[a-z]$/i.test(event.key) ? event.key : event.code.replace("Key", "");
    const isPaste = event.shiftKey && event.key === "Insert";
    const isBrowsers = event.ctrlKey || event.metaKey ? !event.altKey : event.altKey && event.key.length > 1;
    if (modifiers.command ? SHORTCUTS.has(letter.toLowerCase()) : !isBrowsers && !isPaste) event.preventDefault();
    const isDown = event.type === "keydown";
    send({ type: "key", position: event.code, name: event.key, isDown, repeat: event.repeat, modifiers });
  };
  addEventListener("keydown", pass);
  addEventListener("keyup", pass);
}

/** @param {Send} send */
export function passInput(send) {
  passPointers(send);
  passKeys(send);
}
