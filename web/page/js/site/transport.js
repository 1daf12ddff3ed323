// How requests reach the core on the static site, where web/site puts this in the place of ../transport.js.

import { FOLDER } from "./files.js";
import { awaitNetwork, supplyNetwork } from "./networks.js";
import { ask, compiled, Pool } from "./workers.js";

export { setCurrentGame } from "./networks.js";

/** Enough for play, analysis and the graph at once. A further search waits. */
export const searchers = new Pool(4);

/** @param {object} body */
function encoded(body) {
  return new TextEncoder().encode(JSON.stringify(body)).buffer;
}

/** The site has no server to watch. This registers the service worker, which makes the site work offline. */
export async function monitor() {
  await compiled();
  // It is refused where the user has turned storage off, and the page works without.
  await navigator.serviceWorker?.register(`${FOLDER}../service-worker.js`).catch(() => {});
}

/** @type {typeof import("../transport.js").request} */
export async function request(path, body) {
  if (path.startsWith("/api/")) return ask(path, body instanceof Blob ? body : body && encoded(body));
  const response = await fetch(FOLDER + path.slice(1));
  if (!response.ok) throw new Error(`${path} is missing from the site`);
  return response.text();
}

/** @type {typeof import("../transport.js").stream} */
export async function stream(address, body, signal, onReport) {
  signal.throwIfAborted();
  const game = body.line.variant;
  const stopUrl = URL.createObjectURL(new Blob());

  /** @param {string} text */
  function hear(text) {
    const report = JSON.parse(text);
    if (!signal.aborted) onReport(report);
    return report;
  }

  async function search() {
    await awaitNetwork(game);
    return searchers.lend(async (instance) => {
      await supplyNetwork(instance, game);
      signal.throwIfAborted();
      return hear(await instance.run({ address, body: encoded(body), stopUrl }, hear));
    });
  }

  const done = new AbortController();
  try {
    return await new Promise((resolve, reject) => {
      signal.addEventListener("abort", () => reject(signal.reason), { signal: done.signal });
      search().then(resolve, reject);
    });
  } finally {
    done.abort();
    URL.revokeObjectURL(stopUrl);
  }
}
