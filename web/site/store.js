// The browser's database, and what tabs tell each other of it: src/shell/web/files.rs calls these.

/**
 * A file. Without `bytes` it stands for one that is not there.
 * @typedef {{ path: string, bytes?: Uint8Array, modified: number, revision: number }} Row
 */

const NAME = "life-for-two";
const VERSION = 1;
const FILES = "files";
const PATIENCE_MS = 5000;
const tab = Math.random().toString(36).slice(2);
const channel = new BroadcastChannel(NAME);

/** @type {Promise<IDBDatabase> | undefined} */
let database;
let hasReadAll = false;
let haveClaimsChanged = false;
let wasEmptied = false;
/** @type {Set<string>} */
const changedPaths = new Set();
let onNews = () => {};

/**
 * What lets go of each of this tab's claims.
 * @type {Map<string, () => void>}
 */
const releases = new Map();
/**
 * The other tabs' locks whose end this one waits for.
 * @type {Set<string>}
 */
const watchedLocks = new Set();

/** @param {() => void} callback */
export function watchOtherTabs(callback) {
  onNews = callback;
  channel.onmessage = (/** @type {MessageEvent<{ path?: string }>} */ { data }) => {
    if (data.path === undefined) haveClaimsChanged = true;
    else changedPaths.add(data.path);
    onNews();
  };
}

export function hasNews() {
  return !hasReadAll || haveClaimsChanged || wasEmptied || changedPaths.size > 0;
}

export function takeWasEmptied() {
  const answer = wasEmptied;
  wasEmptied = false;
  return answer;
}

function noteEmptied() {
  wasEmptied ||= hasReadAll;
  onNews();
}

/** @returns {Promise<IDBDatabase>} */
function openDatabase() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(NAME, VERSION);
    request.onupgradeneeded = () => {
      request.result.createObjectStore(FILES, { keyPath: "path" });
      noteEmptied();
    };
    request.onerror = () => reject(request.error);
    request.onsuccess = () => {
      // A later release cannot change the database's version while this one has it open.
      request.result.onversionchange = () => request.result.close();
      // The browser closes it when the site's data is cleared.
      request.result.onclose = () => {
        database = undefined;
        noteEmptied();
      };
      resolve(request.result);
    };
    setTimeout(() => reject(new Error("it does not answer")), PATIENCE_MS);
  });
}

/**
 * Says what is wrong, in words for the player.
 * @param {unknown} error
 */
function explain(error) {
  const { name, message } = error instanceof Error ? error : new Error(String(error));
  if (name === "QuotaExceededError") return "the browser's storage is full";
  if (name === "VersionError") return "the browser's storage is from a newer Life for Two";
  return `the browser does not let this page keep files (${message})`;
}

/**
 * Is ready once the transaction has been carried out.
 * @param {IDBTransactionMode} mode
 * @param {(files: IDBObjectStore) => void} work
 */
async function transact(mode, work) {
  try {
    const transaction = (await (database ??= openDatabase())).transaction(FILES, mode);
    work(transaction.objectStore(FILES));
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
  } catch (error) {
    void database?.then((open) => open.close(), Object);
    database = undefined;
    throw explain(error);
  }
}

/**
 * @param {IDBObjectStore} files
 * @param {string} path
 * @param {(row: Row) => void} use
 */
function readRow(files, path, use) {
  const request = files.get(path);
  request.onsuccess = () => use(request.result ?? { path, modified: 0, revision: 0 });
}

export async function readNews() {
  /** @type {Row[]} */
  let rows = [];
  const paths = [...changedPaths];
  changedPaths.clear();
  await transact("readonly", (files) => {
    if (hasReadAll) return paths.forEach((path) => readRow(files, path, (row) => rows.push(row)));
    const request = files.getAll();
    request.onsuccess = () => (rows = request.result);
  }).catch((error) => {
    paths.forEach((path) => changedPaths.add(path));
    throw error;
  });
  hasReadAll = true;
  return rows;
}

/**
 * @param {string} path
 * @param {number | undefined} expected
 * @param {Uint8Array | undefined} bytes
 * @param {number} modified
 * @param {number} revision
 */
export async function writeRow(path, expected, bytes, modified, revision) {
  /** @type {Row | undefined} */
  let obstacle;
  await transact("readwrite", (files) =>
    readRow(files, path, (found) => {
      if ((found.bytes && found.revision) !== expected) obstacle = found;
      else if (bytes) files.put({ path, bytes, modified, revision });
      else files.delete(path);
    }),
  );
  if (!obstacle) channel.postMessage({ path });
  return obstacle;
}

/**
 * Tells the other tabs of this one's claims, and gives theirs.
 * Each claim is a lock, which the browser lets go of however the tab ends.
 * @param {string[]} paths
 */
async function holdLocks(paths) {
  for (const [path, release] of releases) {
    if (paths.includes(path)) continue;
    release();
    releases.delete(path);
  }
  for (const path of paths.filter((path) => !releases.has(path))) {
    await new Promise((held, refused) => {
      const hold = () => new Promise((release) => held(releases.set(path, () => release(null))));
      navigator.locks.request(`${NAME} ${tab} ${path}`, hold).catch(refused);
    });
    channel.postMessage({});
  }
}

/** @param {string} name */
function watchLock(name) {
  if (watchedLocks.has(name)) return;
  watchedLocks.add(name);
  void navigator.locks.request(name, { mode: "shared" }, () => {
    watchedLocks.delete(name);
    haveClaimsChanged = true;
    onNews();
  });
}

/** @param {string[]} paths */
export async function exchangeClaims(paths) {
  haveClaimsChanged = false;
  try {
    await holdLocks(paths);
    const { held = [] } = await navigator.locks.query();
    return held.flatMap(({ name = "", mode }) => {
      const [program, owner, ...path] = name.split(" ");
      if (program !== NAME || owner === tab || mode !== "exclusive") return [];
      watchLock(name);
      return [path.join(" ")];
    });
  } catch {
    // A page on plain http has no locks. Two tabs may then open one file, and both versions of it are kept.
    return [];
  }
}
