// Keeps one whole release, so that the game opens offline. web/build fills in the two constants.
//
// A page loads its release as it starts. So a new release can take over as soon as it is complete: open pages go on as
// they are, and the next start gets the new one.

const RELEASE = "@RELEASE@";
const FILES = "@FILES@".split(" ");

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
/** The start of the names of this site's caches. Other sites may be served from the same origin. */
const PREFIX = `life-for-two ${scope} `;
const CACHE = PREFIX + RELEASE;

async function install() {
  const index = await fetch("index.html", { cache: "reload" });
  const text = await index.text();
  if (!index.ok || !text.includes(RELEASE)) throw new Error("the site is in the middle of being replaced");
  const cache = await caches.open(CACHE);
  await cache.addAll(FILES);
  // A host may have redirected the request, and a page cannot be opened from such an answer.
  await cache.put("index.html", new Response(text, { headers: { "Content-Type": "text/html" } }));
  await worker.skipWaiting();
}

/** Deletes the caches of old releases, but for those of open pages, and the last one, which a page may be loading. */
async function forgetOldReleases() {
  const others = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  const { held = [] } = await navigator.locks.query();
  const isInUse = (/** @type {string} */ cache) =>
    held.some(({ name }) => name === `${scope}${cache.slice(PREFIX.length)}/`);
  await Promise.all(
    others
      .slice(0, -1)
      .filter((cache) => !isInUse(cache))
      .map((cache) => caches.delete(cache)),
  );
}

/** @param {Request} request */
async function answer(request) {
  const { origin, pathname } = new URL(request.url);
  const isIndex = [scope, `${scope}index.html`].includes(origin + pathname);
  const kept =
    (await caches.match(isIndex ? "index.html" : request, { cacheName: CACHE })) ?? (await caches.match(request));
  return kept ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(forgetOldReleases()));
worker.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
