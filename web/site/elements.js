// Real elements over the canvas, one for each label and control. They are unseen, but for a box that is typed in.
//
// A screen reader, the keyboard and the browser's own text editing work on them. The mouse and fingers go through them
// to the game, so that a power-up fires as a finger lands.

/** @import { Elements, GameElement, Send } from "./messages.js" */

import { element, stage } from "./dom.js";
import { runErrand } from "./errands.js";

/** How long a screen reader is given to notice an announcement. */
const ANNOUNCEMENT_MS = 7000;

const layer = element("elements", HTMLElement);
const announcements = element("announcements", HTMLElement);

/** @type {Map<string, HTMLElement>} */
const nodes = new Map();
/** @type {WeakMap<EventTarget, GameElement>} */
const described = new WeakMap();
/** @type {Set<string>} */
let announced = new Set();
/** @type {string | null} */
let gamesFocus = null;
/**
 * The elements that have had the focus here, and of which the game has not yet said so.
 * @type {string[]}
 */
let unconfirmed = [];
/** @type {Send} */
let send = () => {};

/** @param {EventTarget | null} target */
export function describedAs(target) {
  return target ? described.get(target) : undefined;
}

/** @param {GameElement} item */
function create({ kind }) {
  if (kind === "textbox") {
    const box = document.createElement("input");
    return Object.assign(box, { autocomplete: "off", autocapitalize: "off", spellcheck: false, enterKeyHint: "done" });
  }
  const node = document.createElement(kind === "button" || kind === "checkbox" ? "button" : "div");
  if (kind !== "text" && kind !== "button") node.setAttribute("role", kind);
  return node;
}

/**
 * @param {HTMLElement} node
 * @param {string} name
 * @param {string | number | boolean | null} value
 */
function set(node, name, value) {
  if (value === null) node.removeAttribute(name);
  else if (node.getAttribute(name) !== String(value)) node.setAttribute(name, String(value));
}

/**
 * @param {HTMLElement} node
 * @param {GameElement} item
 */
function update(node, item) {
  const { kind, label, isOn, isEnabled, place, range } = item;
  const wasId = described.get(node)?.id;
  described.set(node, item);
  if (kind !== "text") set(node, "aria-label", label);
  else if (node.textContent !== label) node.textContent = label;
  const [left, top, width, height] = place;
  set(node, "style", `left:${left}px;top:${top}px;width:${width}px;height:${height}px;z-index:${item.layer}`);
  node.classList.toggle("passive", kind === "text" || item.isClipped);
  if (["text", "img", "progressbar"].includes(kind)) return;
  set(node, "tabindex", item.takesFocus && isEnabled ? 0 : -1);
  set(node, "aria-disabled", isEnabled ? null : true);
  set(node, kind === "checkbox" ? "aria-checked" : "aria-pressed", kind === "textbox" ? null : isOn);
  if (kind === "slider" || kind === "spinbutton") {
    ["min", "now", "max"].forEach((name, index) => set(node, `aria-value${name}`, range[index] ?? null));
  }
  if (!(node instanceof HTMLInputElement)) return;
  node.inputMode = item.errand === "number" ? "numeric" : "text";
  // What is being typed is ahead of the game.
  if (node !== document.activeElement) node.value = item.value ?? "";
  else if (wasId !== item.id) tellOfFocus(item);
}

/**
 * Gives what tells an element from one frame to the next. A box goes by its label, so that it keeps the keyboard when a
 * phone is turned and the game lays it out anew.
 * @param {GameElement} item
 * @param {Map<string, GameElement>} taken
 */
function keyOf({ kind, id, label }, taken) {
  const key = `${kind} ${kind === "textbox" ? label : id}`;
  return taken.has(key) ? `${key} ${id}` : key;
}

/** @param {Elements} elements */
export function showElements({ list, focus }) {
  /** @type {Map<string, GameElement>} */
  const wanted = new Map();
  for (const item of list) wanted.set(keyOf(item, wanted), item);
  for (const [key, node] of nodes) {
    if (wanted.has(key)) continue;
    nodes.delete(key);
    node.remove();
  }
  let next = layer.firstElementChild;
  for (const [key, item] of wanted) {
    const node = nodes.get(key) ?? create(item);
    nodes.set(key, node);
    update(node, item);
    // Moving an element would take the focus from it.
    if (node === next || node === document.activeElement) next = node.nextElementSibling;
    else layer.insertBefore(node, next);
  }
  followFocus(focus);
  announce(list);
}

/** @param {string | null} focus */
function followFocus(focus) {
  const isNew = focus !== gamesFocus;
  gamesFocus = focus;
  const place = focus === null ? -1 : unconfirmed.indexOf(focus);
  if (place >= 0) return void unconfirmed.splice(0, place + 1);
  if (!isNew) return;
  unconfirmed = [];
  const active = document.activeElement;
  const node = [...nodes.values()].find((node) => described.get(node)?.id === focus);
  if (node) node.focus({ preventScroll: true });
  else if (active instanceof HTMLElement && describedAs(active) && !(active instanceof HTMLInputElement)) active.blur();
}

/** @param {GameElement[]} list */
function announce(list) {
  const texts = new Set(list.filter(({ isLive }) => isLive).map(({ label }) => label));
  for (const text of [...texts].filter((text) => !announced.has(text))) {
    const line = announcements.appendChild(Object.assign(document.createElement("p"), { textContent: text }));
    setTimeout(() => line.remove(), ANNOUNCEMENT_MS);
  }
  announced = texts;
}

/** @param {GameElement} item */
function tellOfFocus({ id, takesFocus }) {
  if (!takesFocus || id === gamesFocus) return;
  unconfirmed.push(id);
  send({ type: "element", deed: "focus", id });
}

/** @param {Send} sender */
export function passElementUse(sender) {
  send = sender;
  layer.addEventListener("focusin", ({ target }) => {
    const item = describedAs(target);
    if (item) tellOfFocus(item);
    // Typing replaces the value, as in any form.
    if (target instanceof HTMLInputElement) target.select();
  });
  layer.addEventListener("focusout", ({ relatedTarget }) => {
    if (describedAs(relatedTarget)?.takesFocus || !document.hasFocus()) return;
    unconfirmed = [];
    send({ type: "element", deed: "blur" });
  });
  layer.addEventListener("input", ({ target }) => {
    const id = describedAs(target)?.id;
    if (id && target instanceof HTMLInputElement) send({ type: "element", deed: "setText", id, text: target.value });
  });

  /** @type {Element | undefined} */
  let pressed;
  stage.addEventListener("pointerdown", ({ target }) => (pressed = target instanceof Element ? target : undefined));
  stage.addEventListener("keydown", () => (pressed = undefined));
  stage.addEventListener("click", ({ target, clientX, clientY, detail }) => {
    // The stage captures the pointer, and so gets its click. The game has had that as a press and a release.
    const isPointer = pressed !== undefined && (detail > 0 || target === stage);
    const item = describedAs(isPointer && pressed === document.elementFromPoint(clientX, clientY) ? pressed : target);
    pressed = undefined;
    if (!item?.isEnabled || item.kind === "textbox") return;
    runErrand(item);
    if (!isPointer) send({ type: "element", deed: "click", id: item.id });
  });
}
