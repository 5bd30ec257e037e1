// Starts the network part when a player first asks for a game over the internet. src/shell/web/internet.rs calls these.

/** @type {Promise<[typeof import("./net.js"), ArrayBuffer]> | undefined} */
let files;
/** @type {Promise<typeof import("./net.js")> | undefined} */
let loading;

async function fetchBytes() {
  const response = await fetch(new URL("net_bg.wasm", import.meta.url));
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response.arrayBuffer();
}

/** Fetches the part. That is done soon after the first screen, since a new release takes it off the server. */
export function fetchPart() {
  files ??= Promise.all([import("./net.js"), fetchBytes()]);
  files.catch(() => (files = undefined));
  return files;
}

async function loadPart() {
  const [part, bytes] = await fetchPart();
  await part.default({ module_or_path: bytes });
  return part;
}

function load() {
  loading ??= loadPart().catch((error) => {
    loading = undefined;
    throw String(error);
  });
  return loading;
}

/**
 * @param {Uint8Array} host
 * @param {string} relay
 * @param {number} milliseconds
 */
export async function dial(host, relay, milliseconds) {
  return (await load()).dial(host, relay, milliseconds);
}

/**
 * @param {Uint8Array} key
 * @param {string | undefined} relay
 */
export async function listen(key, relay) {
  return (await load()).listen(key, relay);
}
