// The worker in which the whole game runs. It loads the module, and hands it what the page sends.

/** @import { Setup, ToGame, ToWorker } from "./messages.js" */

import loadModule, * as game from "./game.js";
import { hooks, setVisible, takeCanvas, tell, wantTasks } from "./host.js";
import { fetchPart } from "./internet.js";
import { watchOtherTabs } from "./store.js";

const MOST_FILE_BYTES = 256 * 2 ** 20;
const BYTES_PER_PAGE = 2 ** 16;
/** This holds the module's stack and data. */
const FIRST_BYTES = 4 * 2 ** 20;
const MOST_BYTES = 4 * 2 ** 30;
/** A phone kills a tab that takes too much. With this limit the game is refused the memory, and can say so. */
const MOST_BYTES_ON_PHONE = 2 ** 30;

/**
 * What has come before the game has started.
 * @type {(() => void)[] | null}
 */
let waiting = [];
let hasCrashed = false;

/** @param {unknown} error */
function crash(error) {
  hasCrashed = true;
  tell({ type: "crashed", cause: String(error) });
}

/** @param {() => void} call */
function callGame(call) {
  if (waiting) return void waiting.push(call);
  // After a panic, the game's memory cannot be trusted with the player's files.
  if (hasCrashed) return;
  try {
    call();
  } catch (error) {
    crash(error);
  }
}

/** @param {ToGame} message */
function pass(message) {
  if (message.type === "viewport") setVisible(message.isVisible);
  // Half of a surrogate pair is no text that the game could read.
  const mend = (/** @type {string} */ _, /** @type {unknown} */ value) =>
    typeof value === "string" ? value.toWellFormed() : value;
  callGame(() => game.receive(JSON.stringify(message, mend)));
}

async function fetchModule() {
  const response = await fetch(new URL("game_bg.wasm", import.meta.url));
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
  let bytes = 0;
  const counter = new TransformStream({
    transform(/** @type {Uint8Array} */ chunk, output) {
      bytes += chunk.length;
      tell({ type: "loaded", bytes });
      output.enqueue(chunk);
    },
  });
  // Not every host knows this type, and a module is compiled as it arrives only if it has it.
  return new Response(response.body.pipeThrough(counter), { headers: { "Content-Type": "application/wasm" } });
}

/** @param {Setup} setup */
async function start(setup) {
  try {
    const most = setup.isTouch ? MOST_BYTES_ON_PHONE : MOST_BYTES;
    const memory = new WebAssembly.Memory({ initial: FIRST_BYTES / BYTES_PER_PAGE, maximum: most / BYTES_PER_PAGE });
    await loadModule({ module_or_path: await fetchModule(), memory });
  } catch (error) {
    return tell({ type: "notLoaded", cause: String(error) });
  }
  setVisible(setup.viewport.isVisible);
  hooks.runTasks = () => hasCrashed || game.runTasks();
  hooks.frame = () => callGame(game.frame);
  hooks.onContextLost = () => pass({ type: "contextLost" });
  watchOtherTabs(() => wantTasks(0));
  await game.start(JSON.stringify(setup));
  const calls = waiting ?? [];
  waiting = null;
  calls.forEach(callGame);
}

/** @param {File} file */
async function open(file) {
  try {
    if (file.size > MOST_FILE_BYTES) throw new Error("a page opens files of up to 256 MiB");
    const bytes = new Uint8Array(await file.arrayBuffer());
    callGame(() => game.openFile(file.name, bytes));
  } catch (error) {
    pass({ type: "noFile" });
    pass({ type: "notice", text: `cannot open ${file.name}: ${error instanceof Error ? error.message : error}` });
  }
}

addEventListener("error", (event) => crash(event.message));
addEventListener("message", (/** @type {MessageEvent<ToWorker>} */ { data }) => {
  if (data.type === "start") start(data.setup).catch(crash);
  else if (data.type === "canvas") takeCanvas(data.canvas);
  else if (data.type === "file") void open(data.file);
  else if (data.type === "fetchAhead") void fetchPart();
  else if (data.type === "ping") tell({ type: "pong" });
  else pass(data);
});
