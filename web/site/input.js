// Passing on the mouse, fingers, keys and typing.

/** @import { Modifiers, PointerPhase, Send } from "./messages.js" */

import { element, stage } from "./dom.js";

const IS_APPLE = /Mac|iPhone|iPad/.test(navigator.userAgent);
/** The keys that are the game's with Ctrl or Cmd. Every other such key stays the browser's. */
const SHORTCUTS = new Set(["a", "o", "s", "y", "z"]);
const BROWSER_KEYS = new Set(["F5", "F11", "F12"]);
/** The text that is always in the box. A phone's keyboard sends no Backspace where there is nothing to erase. */
const PADDING = " ".repeat(32);

/** The unseen box that has the focus while one of the game's has, which brings up a phone's keyboard. */
const typing = element("typing", HTMLInputElement);
let isTyping = false;
let typed = PADDING;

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

/** @param {Event} event */
export function isInDialog(event) {
  return event.target instanceof Element && event.target.closest("dialog") !== null;
}

/** @param {Send} send */
function passPointers(send) {
  /** @param {PointerPhase} phase */
  const pass = (phase) => (/** @type {PointerEvent} */ event) => {
    if (phase === "down") stage.setPointerCapture(event.pointerId);
    const finger = event.pointerType === "touch" ? event.pointerId >>> 0 : null;
    const { pageX, pageY, buttons } = event;
    send({ type: "pointer", phase, at: [pageX, pageY], buttons: buttons & 7, finger, modifiers: modifiersOf(event) });
  };
  stage.addEventListener("pointerdown", pass("down"));
  stage.addEventListener("pointermove", pass("move"));
  stage.addEventListener("pointerup", pass("up"));
  stage.addEventListener("pointercancel", pass("cancel"));
  stage.addEventListener("pointerleave", (event) => event.pointerType === "touch" || pass("cancel")(event));
  stage.addEventListener("contextmenu", (event) => event.preventDefault());
  stage.addEventListener("mousedown", (event) => {
    // The focus stays where typing goes, but a page in a frame has to take it from the one around it.
    event.preventDefault();
    window.focus();
  });
  // Some phones show their keyboard only in answer to a touch.
  stage.addEventListener("touchend", () => isTyping && typing.focus());
  const passWheel = (/** @type {WheelEvent} */ event) => {
    event.preventDefault();
    const isInLines = event.deltaMode !== WheelEvent.DOM_DELTA_PIXEL;
    send({ type: "wheel", by: [event.deltaX, event.deltaY], isInLines, modifiers: modifiersOf(event) });
  };
  stage.addEventListener("wheel", passWheel, { passive: false });
}

/** @param {Send} send */
function passKeys(send) {
  const pass = (/** @type {KeyboardEvent} */ event) => {
    // What an input method or a phone's keyboard types arrives as a change of the text.
    const isForText = event.isComposing || ["Process", "Unidentified", "Dead"].includes(event.key);
    if (isInDialog(event) || BROWSER_KEYS.has(event.key) || (isTyping && isForText)) return;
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

function clearTyping() {
  typing.value = typed = PADDING;
}

/** @param {Send} send */
function passTyping(send) {
  typing.addEventListener("input", (event) => {
    const [before, now] = [[...typed], [...typing.value]];
    const differsAt = before.findIndex((character, index) => character !== now[index]);
    const kept = differsAt < 0 ? before.length : differsAt;
    send({ type: "typed", erased: before.length - kept, text: now.slice(kept).join("") });
    typed = typing.value;
    if (!(event instanceof InputEvent && event.isComposing)) clearTyping();
  });
  typing.addEventListener("compositionend", clearTyping);
}

/** @param {[number, number] | null} corner Where the field is that has the focus. */
export function followTyping(corner) {
  const wasTyping = isTyping;
  isTyping = corner !== null;
  if (!corner) return typing.blur();
  // A phone scrolls the focused element clear of its keyboard.
  typing.style.translate = `${corner[0]}px ${corner[1]}px`;
  if (wasTyping) return;
  clearTyping();
  typing.focus();
}

/** @param {Send} send */
export function passInput(send) {
  passPointers(send);
  passKeys(send);
  passTyping(send);
}
