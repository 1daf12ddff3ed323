// Keeps the site for use offline. web/site puts `RELEASE` and `FILES` before this.
//
// Each release has a folder of its own, whose files never change, and a cache that is named by that folder's
// address. So no page can mix two releases. A new service worker takes over only when no tab uses the old one,
// and until then an open tab finds its files though the host has dropped them.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const ROOT = worker.registration.scope;
const FOLDER = `${ROOT}${RELEASE}/`;
/** A host that is slower than this is taken to be out of reach. */
const TIMEOUT_MS = 4000;

/** This site's, the oldest first. Other sites may share the origin. */
async function releases() {
  return (await caches.keys()).filter((name) => name.startsWith(ROOT) && /^r\d+\/$/.test(name.slice(ROOT.length)));
}

/**
 * A network, a book, a file of puzzles or the solver is fetched only for a visitor who has needed it before.
 * @param {string} file
 */
async function isWanted(file) {
  if (await caches.match(FOLDER + file, { cacheName: FOLDER })) return false;
  if (!/^(networks\/|books\/|puzzles\/|solver\.)/.test(file)) return true;
  return (await Promise.all((await releases()).map((folder) => caches.match(folder + file)))).some(Boolean);
}

/** All or nothing, so a cache that has the page has all that it needs. */
async function install() {
  const wanted = await Promise.all(FILES.map(isWanted));
  await (await caches.open(FOLDER)).addAll(FILES.filter((_, index) => wanted[index]).map((file) => FOLDER + file));
}

async function activate() {
  const folders = await releases();
  await Promise.all(folders.slice(0, folders.indexOf(FOLDER)).map((folder) => caches.delete(folder)));
  await worker.clients.claim();
}

/**
 * The host's, so that a newer site is seen at once, or else that of the latest release that is kept.
 * @param {string} address
 */
async function page(address) {
  const options = { signal: AbortSignal.timeout(TIMEOUT_MS) };
  // The browser's own cache would keep a damaged page for as long as its date is the same.
  const fresh = await fetch(address, { cache: "no-store", redirect: "manual", ...options }).catch(Response.error);
  if (fresh.ok || fresh.type === "opaqueredirect") return fresh;
  for (const folder of (await releases()).reverse()) {
    const kept = await caches.match(`${folder}index.html`);
    // A new response, since one that came through a redirect may not be shown as a page.
    if (kept) return new Response(kept.body, kept);
  }
  return fresh;
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const path = request.url.startsWith(ROOT) ? request.url.slice(ROOT.length) : "/";
  if (/^(index\.html)?([?#]|$)/.test(path)) event.respondWith(page(request.url));
  else if (/^r\d+\//.test(path)) {
    event.respondWith(caches.match(request, { ignoreVary: true }).then((kept) => kept ?? fetch(request)));
  }
});
