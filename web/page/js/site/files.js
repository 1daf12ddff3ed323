// The site's large files, which the page keeps itself: on a first visit it needs them before there is a
// service worker. web/wasm/service-worker.js describes the cache.

/** The release's folder. */
export const FOLDER = new URL("../../", import.meta.url).href;

/** There is no cache over plain HTTP, or if the user has turned storage off. */
export async function openCache() {
  return window.caches?.open(FOLDER).catch(() => {});
}

/**
 * Fetches and unpacks a file, and keeps it if `use` finds it sound.
 * @template T
 * @param {string} name
 * @param {(bytes: ArrayBuffer) => Promise<T>} use
 */
export async function load(name, use) {
  const address = `${FOLDER}${name}.gzip`;
  const cache = await openCache();
  const kept = await cache?.match(address);
  // Not from the browser's own cache, which would keep a damaged file for as long as its date is the same.
  const response = kept ?? (await fetch(address, { cache: "no-store" }));
  if (!response.ok) throw new Error(`${name} is missing from the site`);
  const unpacked = response.clone().body?.pipeThrough(new DecompressionStream("gzip"));
  try {
    const result = await use(await new Response(unpacked).arrayBuffer());
    if (!kept) await cache?.put(address, response).catch(() => {});
    return result;
  } catch (problem) {
    await cache?.delete(address);
    throw problem;
  }
}
