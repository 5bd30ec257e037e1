// What the worker does for the game: src/shell/web/host.rs calls these.

/** @import { ToPage } from "./messages.js" */

/** The least time between the frames of a hidden tab, which gets no animation frames and needs few of any kind. */
const HIDDEN_FRAME_MS = 250;
const ROOM_FOR_FRAME_MS = 1;
/** The time from which a frame counts as slow. With no graphics card, handing one over can take much longer. */
const SLOW_FRAME_MS = 25;
/** After a slow frame, none is drawn for this many times as long, so that the rival is not kept waiting. */
const REST_AFTER_SLOW_FRAME = 1.5;
/** The longest delay that does not overflow a timer. */
const NEVER_MS = 2 ** 31 - 1;

/** The calls into the game, which the worker fills in. */
export const hooks = {
  frame() {},
  runTasks() {},
  onContextLost() {},
};

/** Calls back once, at the earliest of the times that it has been set to. */
class Alarm {
  #due = Infinity;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  // A timer of 0 ms takes 4 ms when it is set from another, and a message takes none.
  #channel = new MessageChannel();
  #ring;

  /** @param {() => void} callback */
  constructor(callback) {
    this.#ring = () => {
      clearTimeout(this.#timer);
      this.#due = Infinity;
      callback();
    };
    this.#channel.port1.onmessage = this.#ring;
  }

  /** @param {number} delay */
  set(delay) {
    const due = delay > 0 ? performance.now() + delay : 0;
    if (due >= this.#due || delay > NEVER_MS) return;
    clearTimeout(this.#timer);
    this.#due = due;
    if (delay > 0) this.#timer = setTimeout(this.#ring, Math.ceil(delay));
    else this.#channel.port2.postMessage(null);
  }
}

let isVisible = true;
let awaitsAnimationFrame = false;
let hasRival = false;
let frameStart = 0;
let restsUntil = 0;
// It rings only once the browser has taken the picture.
const afterFrame = new Alarm(() => {
  const cost = performance.now() - frameStart;
  if (hasRival && cost > SLOW_FRAME_MS) restsUntil = performance.now() + REST_AFTER_SLOW_FRAME * cost;
});
const taskAlarm = new Alarm(() => hooks.runTasks());
const frameAlarm = new Alarm(() => {
  if (!isVisible) return hooks.frame();
  if (awaitsAnimationFrame) return;
  if (performance.now() < restsUntil) return wantFrame(restsUntil - performance.now());
  awaitsAnimationFrame = true;
  requestAnimationFrame(() => {
    awaitsAnimationFrame = false;
    frameStart = performance.now();
    afterFrame.set(0);
    hooks.frame();
  });
});

/** @param {boolean} value */
export function setVisible(value) {
  isVisible = value;
}

/** @param {number} delay */
export function wantFrame(delay) {
  frameAlarm.set(isVisible ? delay : Math.max(delay, HIDDEN_FRAME_MS));
}

/** @param {number} delay */
export function wantTasks(delay) {
  // Chromium gives a worker no animation frame for as long as it has a message waiting.
  taskAlarm.set(awaitsAnimationFrame ? Math.max(delay, ROOM_FOR_FRAME_MS) : delay);
}

export function millisecondsSoFar() {
  return performance.now();
}

/** @param {ToPage} message */
export function tell(message) {
  postMessage(message);
}

/** @param {string} text */
export function tellAsJson(text) {
  /** @type {ToPage} */
  const message = JSON.parse(text);
  if (message.type === "appearance") hasRival = message.holdsSeat;
  tell(message);
}

/** @param {string} cause */
export function reportPanic(cause) {
  tell({ type: "crashed", cause });
}

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export function download(name, bytes) {
  tell({ type: "download", file: new File([bytes], name, { type: "application/octet-stream" }) });
}

/**
 * @param {Float32Array} left
 * @param {Float32Array} right
 * @param {number} sampleRate
 */
export function play(left, right, sampleRate) {
  // They are views of the game's whole memory, which a message would copy.
  tell({ type: "sound", channels: [left.slice(), right.slice()], sampleRate });
}

/** @type {((canvas: OffscreenCanvas) => void)[]} */
const canvasWaiters = [];
/** @type {OffscreenCanvas | undefined} */
let latestCanvas;

/** @returns {Promise<OffscreenCanvas>} */
export function freshCanvas() {
  tell({ type: "wantCanvas" });
  return new Promise((resolve) => canvasWaiters.push(resolve));
}

/** @param {OffscreenCanvas} canvas */
export function takeCanvas(canvas) {
  latestCanvas = canvas;
  canvas.addEventListener("webglcontextlost", () => {
    if (canvas === latestCanvas) hooks.onContextLost();
  });
  canvasWaiters.shift()?.(canvas);
}
