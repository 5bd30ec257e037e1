// The page. It starts the worker in which the game runs, and does what only a page can do.

/** @import { Appearance, Send, ToPage, Viewport } from "./messages.js" */

import { callForAttention, heldSeat, noteSeat } from "./company.js";
import { element, stage } from "./dom.js";
import { followTyping, passInput } from "./input.js";
import { play, startSoundAtFirstTouch } from "./sound.js";
import { copy, download, passTransfers, pickFile } from "./transfer.js";

const PING_INTERVAL_MS = 500;
const LINK = /^#(replay|puzzle|join)=/;

const cover = element("cover", HTMLElement);
const progress = element("progress", HTMLProgressElement);
const working = element("working", HTMLElement);
/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let wakeLock;
let hasFailed = false;
let hasShown = false;

/**
 * Shows one of the paragraphs in index.html in place of the game.
 * @param {"no-graphics" | "not-loaded" | "crashed"} kind
 * @param {string} cause
 */
function fail(kind, cause) {
  if (hasFailed) return;
  hasFailed = true;
  element("loading", HTMLElement).hidden = working.hidden = true;
  element(kind, HTMLElement).hidden = cover.hidden = false;
  element("cause", HTMLElement).textContent = cause;
}

/** @returns {Viewport} */
function measure() {
  const scale = devicePixelRatio;
  const { width, height } = stage.getBoundingClientRect();
  return {
    pixels: [Math.round(width * scale), Math.round(height * scale)],
    scale,
    isVisible: !document.hidden,
    isFocused: document.hasFocus(),
    isFullScreen: Boolean(document.fullscreenElement),
  };
}

/** @param {Send} send */
function passViewport(send) {
  const pass = () => {
    const viewport = measure();
    // Text is sharp only if each of the canvas's pixels is one of the display's.
    stage.style.setProperty("--width", `${viewport.pixels[0] / viewport.scale}px`);
    stage.style.setProperty("--height", `${viewport.pixels[1] / viewport.scale}px`);
    send({ type: "viewport", ...viewport });
  };
  const watchScale = () => {
    pass();
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", watchScale, { once: true });
  };
  watchScale();
  new ResizeObserver(pass).observe(stage);
  for (const type of ["focus", "blur", "visibilitychange", "fullscreenchange"]) addEventListener(type, pass);
}

/** @param {Send} send */
function passLinks(send) {
  const pass = () => {
    if (!LINK.test(location.hash)) return;
    send({ type: "link", fragment: location.hash });
    // A reload is to offer the player's own match, and not the link again.
    history.replaceState(null, "", location.pathname + location.search);
  };
  pass();
  addEventListener("hashchange", pass);
}

/** @param {Appearance} appearance */
function follow({ cursor, typingAt, isWatched, holdsSeat }) {
  noteSeat(holdsSeat);
  stage.style.cursor = cursor;
  followTyping(typingAt);
  if (isWatched) {
    // Where the browser says no, the screen dims as it would have.
    wakeLock ??= navigator.wakeLock?.request("screen").catch(() => undefined);
  } else {
    void wakeLock?.then((lock) => lock?.release());
    wakeLock = undefined;
  }
}

/** @param {Worker} worker */
function giveCanvas(worker) {
  const element = document.createElement("canvas");
  const canvas = element.transferControlToOffscreen();
  stage.replaceChildren(element);
  worker.postMessage({ type: "canvas", canvas }, [canvas]);
}

/**
 * Says so while one piece of work keeps the worker from drawing.
 * @param {Worker} worker
 */
function watchForLongWork(worker) {
  let isAnswered = true;
  worker.addEventListener("message", (/** @type {MessageEvent<ToPage>} */ { data }) => {
    if (data.type === "pong") isAnswered = working.hidden = true;
  });
  setInterval(() => {
    working.hidden = isAnswered || hasFailed;
    if (isAnswered) worker.postMessage({ type: "ping" });
    isAnswered = false;
  }, PING_INTERVAL_MS);
}

/** @param {Worker} worker */
function reveal(worker) {
  cover.hidden = !hasFailed;
  if (hasShown) return;
  hasShown = true;
  performance.mark("first screen");
  watchForLongWork(worker);
  // Where this is not allowed, the game only does not work offline.
  navigator.serviceWorker?.register("service-worker.js").catch(() => undefined);
}

/**
 * @param {Worker} worker
 * @param {ToPage} message
 */
function handleMessage(worker, message) {
  switch (message.type) {
    case "loaded":
      progress.value = message.bytes;
      return void (message.bytes >= progress.max && performance.mark("loaded"));
    case "shown":
      return reveal(worker);
    case "notLoaded":
      return fail("not-loaded", message.cause);
    case "noGraphics":
      return fail("no-graphics", message.cause);
    case "crashed":
      return fail("crashed", message.cause);
    case "wantCanvas":
      return giveCanvas(worker);
    case "appearance":
      return follow(message);
    case "copy":
      return void copy(message.text);
    case "pickFile":
      return pickFile();
    case "attention":
      return callForAttention();
    case "download":
      return download(message.file);
    case "sound":
      return play(message.channels, message.sampleRate);
    case "fullScreen": {
      const change = message.isWanted ? document.documentElement.requestFullscreen?.() : document.exitFullscreen();
      return void change?.catch(() =>
        worker.postMessage({ type: "notice", text: "the browser allows no full screen" }),
      );
    }
    case "matchOver": {
      const detail = { replay: message.replay, engine: message.engine };
      return void dispatchEvent(new CustomEvent("match-over", { detail }));
    }
  }
}

function start() {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.addEventListener("error", (event) => fail(hasShown ? "crashed" : "not-loaded", event.message ?? ""));
  worker.addEventListener("message", (/** @type {MessageEvent<ToPage>} */ { data }) => handleMessage(worker, data));
  /** @type {Send} */
  const send = (message) => worker.postMessage(message);
  const query = [...new URLSearchParams(location.search)];
  const isTouch = matchMedia("(pointer: coarse)").matches;
  // A link that is being followed comes before the last match.
  const seat = { heldSeat: heldSeat() && !LINK.test(location.hash) };
  send({ type: "start", setup: { address: location.href, query, viewport: measure(), isTouch, ...seat } });
  passViewport(send);
  passLinks(send);
  passInput(send);
  passTransfers(send);
  startSoundAtFirstTouch();
}

if ("transferControlToOffscreen" in HTMLCanvasElement.prototype) start();
else fail("no-graphics", "This browser cannot draw from a worker.");
