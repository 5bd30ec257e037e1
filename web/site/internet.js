// Loads the network part when a player first asks for a game over the internet. src/shell/web/internet.rs calls these.

/** @type {Promise<typeof import("./net.js")> | undefined} */
let loading;

async function loadPart() {
  const part = await import("./net.js");
  await part.default({ module_or_path: new URL("net_bg.wasm", import.meta.url) });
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
