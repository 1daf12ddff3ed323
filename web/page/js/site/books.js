// Fetches a game's built-in book, and passes it to the workers that need it.

import { pause } from "../outage.js";
import { load } from "./files.js";
import { ask } from "./workers.js";

/** @import { Instance } from "./workers.js" */

/** After this the engine or the explorer goes on without the book. */
const TIMEOUT_MS = 3000;

/** @type {Map<string, ArrayBuffer>} By game. */
const books = new Map();
/** @type {Map<string, Promise<unknown>>} By game. After a failure, the next use tries again. */
const tries = new Map();

/** @param {string} game */
async function fetchBook(game) {
  const file = await ask(`/book-file/${game}`);
  const check = (/** @type {ArrayBuffer} */ bytes) => ask(`/book/${game}`, bytes).then(() => bytes);
  if (file) books.set(game, await load(`books/${file}`, check));
}

/**
 * Waits for the book, unless it cannot be fetched.
 * @param {string} game
 */
export function awaitBook(game) {
  const attempt = () => fetchBook(game).catch(() => tries.delete(game));
  if (!tries.has(game)) tries.set(game, Promise.race([attempt(), pause(TIMEOUT_MS)]));
  return tries.get(game);
}

/**
 * @param {Instance} instance
 * @param {string} game
 */
export async function supplyBook(instance, game) {
  const body = books.get(game);
  if (!body || instance.books.has(game)) return;
  await instance.run({ address: `/book/${game}`, body });
  instance.books.add(game);
}
