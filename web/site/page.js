// The page. It starts the worker in which the game runs, and does what only a page can do.

/** @import { Appearance, Send, ToPage, Viewport } from "./messages.js" */

import { followAddress, passAddress } from "./address.js";
import { callForAttention, keepWayBack, keptWayBack } from "./company.js";
import { element, isWebkit, stage } from "./dom.js";
import { passElementUse, showElements } from "./elements.js";
import { copy, pickFile } from "./errands.js";
import { passInput, setKeepsTab } from "./input.js";
import { askToKeep, passKeeping, showUnsaved } from "./keeping.js";
import { play, startSoundAtFirstTouch } from "./sound.js";
import { download, passTransfers } from "./transfer.js";
import { keepAwake } from "./wake.js";

const PING_INTERVAL_MS = 500;

const cover = element("cover", HTMLElement);
const progress = element("progress", HTMLProgressElement);
const working = element("working", HTMLElement);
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
  stage.inert = true;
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

/** @param {Appearance} appearance */
function follow({ cursor, link, isAway, isRunning, keepsAwake, wayBack, hasThingsToLose }) {
  stage.style.cursor = cursor;
  followAddress(link, isAway);
  setKeepsTab(isRunning);
  keepAwake(keepsAwake);
  keepWayBack(wayBack);
  if (hasThingsToLose) void askToKeep();
}

/** @param {Worker} worker */
function giveCanvas(worker) {
  const element = document.createElement("canvas");
  const canvas = element.transferControlToOffscreen();
  element.ariaHidden = "true";
  stage.querySelector("canvas")?.remove();
  stage.prepend(element);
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
  // The service worker keeps the files of a release for as long as a page holds this.
  const release = new URL(".", import.meta.url).href;
  navigator.locks?.request(release, { mode: "shared" }, () => new Promise(() => {})).catch(() => undefined);
  worker.postMessage({ type: "fetchAhead" });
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
      return void copy(message.text).then((isCopied) => isCopied || worker.postMessage({ type: "uncopied" }));
    case "elements":
      return showElements(message);
    case "unsaved":
      return showUnsaved(message.cause);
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
  const device = { isTouch, isWebkit, canShare: isTouch && "share" in navigator, wayBack: keptWayBack() };
  send({ type: "start", setup: { address: location.href, query, viewport: measure(), ...device } });
  passViewport(send);
  passAddress(send);
  passElementUse(send);
  passKeeping(send);
  passInput(send);
  passTransfers(send);
  startSoundAtFirstTouch();
}

if ("transferControlToOffscreen" in HTMLCanvasElement.prototype) start();
else fail("no-graphics", "This browser cannot draw from a worker.");
