// How requests reach the core on the static site, where web/site puts this in the place of ../transport.js.

import { pause } from "../outage.js";
import { awaitBook, supplyBook } from "./books.js";
import { FOLDER, load } from "./files.js";
import { awaitNetwork, supplyNetwork } from "./networks.js";
import { buildTable, planTable, supplyTables } from "./tables.js";
import { ask, compiled, Pool } from "./workers.js";

export { setCurrentGame } from "./networks.js";

/** @import { Job } from "./messages.js" */
/** @import { Instance } from "./workers.js" */

/** Enough for play, analysis and the graph at once. A further search waits. */
export const searchers = new Pool(4);
/** Two of each, so that a question need not wait for the one before it to stop. */
const [provers, solvers] = [new Pool(2), new Pool(2, "solver")];
/** One worker, because it keeps the books that it has made of the user's games. */
const explorers = new Pool(1);
/** `setTimeout` takes no longer time. */
const LONGEST_PAUSE_MS = 2 ** 31 - 1;

/** A worker stops within this time. */
const STOP_TIMEOUT_MS = 200;

/** @type {Promise<unknown>} Ends when the worker of the latest analysis is free. */
let lastAnalysis = Promise.resolve();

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

/**
 * @param {string} game
 * @param {Job} job
 * @returns {Promise<string>}
 */
async function explore(game, job) {
  await awaitBook(game);
  return explorers.lend(async (instance) => {
    await supplyBook(instance, game);
    return instance.run(job);
  });
}

/** @type {typeof import("../transport.js").request} */
export async function request(path, body) {
  const bytes = body instanceof Blob ? body : body && encoded(body);
  const explored = /^\/api\/explorer\/([^/]+)/.exec(path)?.[1];
  if (explored && bytes) return explore(explored, { address: path, body: bytes });
  if (path.startsWith("/api/")) return ask(path, bytes);
  if (path.startsWith("/puzzles/")) return load(path.slice(1), (bytes) => new Blob([bytes]).text());
  const response = await fetch(FOLDER + path.slice(1));
  if (!response.ok) throw new Error(`${path} is missing from the site`);
  return response.text();
}

/**
 * Runs a job that `signal` stops, and returns its last report.
 * @param {Instance} instance
 * @param {Job} job
 * @param {AbortSignal} signal
 * @param {(text: string) => void} onReport
 */
async function runUntil(instance, job, signal, onReport) {
  signal.throwIfAborted();
  const stopUrl = URL.createObjectURL(new Blob());
  const stop = () => URL.revokeObjectURL(stopUrl);
  signal.addEventListener("abort", stop);
  try {
    return await instance.run({ ...job, stopUrl }, (text) => signal.aborted || onReport(text));
  } finally {
    signal.removeEventListener("abort", stop);
    stop();
  }
}

/**
 * Searches with the network, the book and the endgame table that the position needs.
 * @param {string} game
 * @param {{ kind: string, bookSeed?: number }} goal
 * @param {Job & { body: ArrayBuffer }} job
 * @param {AbortSignal} signal
 * @param {(text: string) => void} onReport
 */
async function search(game, goal, job, signal, onReport) {
  const usesBook = goal.bookSeed !== undefined;
  /** @type {(address: string, until: AbortSignal) => Promise<string>} */
  const run = (address, until) =>
    searchers.lend(async (instance) => {
      await supplyNetwork(instance, game);
      if (usesBook) await supplyBook(instance, game);
      await supplyTables(instance);
      return runUntil(instance, { ...job, address }, until, onReport);
    });

  const [{ slices, build, seconds = 0 }] = await Promise.all([
    planTable(job.body),
    awaitNetwork(game),
    usesBook && awaitBook(game),
  ]);
  if (slices.length > 0 && build !== "never") {
    const waiting = new AbortController();
    const whileWaiting = AbortSignal.any([signal, waiting.signal]);
    // The search goes on without a table if the solver cannot be fetched, or if memory runs out.
    const built = buildTable(slices, whileWaiting).catch(() => {});
    // Its failures are met again by the search that follows.
    if (build === "meanwhile") run(`${job.address}?building`, whileWaiting).catch(() => {});
    await (build === "first" ? Promise.race([built, pause(Math.min(1000 * seconds, LONGEST_PAUSE_MS))]) : built);
    waiting.abort();
  }
  if (goal.kind !== "analysis") return run(job.address, signal);
  // The analysis that has just been stopped leaves a transposition table that is worth the wait.
  await Promise.race([lastAnalysis, pause(STOP_TIMEOUT_MS)]);
  signal.throwIfAborted();
  const analysis = run(job.address, signal);
  lastAnalysis = analysis.catch(() => {});
  return analysis;
}

/** @type {typeof import("../transport.js").stream} */
export async function stream(address, body, signal, onReport) {
  signal.throwIfAborted();
  const job = { address, body: encoded(body) };

  /** @param {string} text */
  function hear(text) {
    const report = JSON.parse(text);
    if (!signal.aborted) onReport(report);
    return report;
  }

  const done = new AbortController();
  try {
    return await new Promise((resolve, reject) => {
      signal.addEventListener("abort", () => reject(signal.reason), { signal: done.signal });
      const last =
        body.line && body.goal
          ? search(body.line.variant, body.goal, job, signal, hear)
          : (body.kind === "claim" ? provers : solvers).lend((instance) => runUntil(instance, job, signal, hear));
      last.then(hear).then(resolve, reject);
    });
  } finally {
    done.abort();
  }
}
