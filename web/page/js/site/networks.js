// Fetches a game's network when the engine first searches in that game.

import { html, part } from "../dom.js";
import { knownGame } from "../games.js";
import { pause } from "../outage.js";
import { awaitBook } from "./books.js";
import { load } from "./files.js";
import { ask } from "./workers.js";

/** @import { Instance } from "./workers.js" */

/** After this a search begins without the network. */
const TIMEOUT_MS = 10_000;
const RETRY_MS = 3000;

/** @type {Map<string, ArrayBuffer | null>} By game. Null if it has none. */
const networks = new Map();
/** @type {Map<string, Promise<unknown>>} By game. Each ends at the first failure, though the tries go on. */
const firstTries = new Map();
/** @type {Set<string>} The games in which a search has stopped waiting. */
const searched = new Set();
let gameOnBoard = "";

const warning = html("p", { id: "network-warning", class: "warning", role: "alert" });
part("engine-warning").after(warning);

/** @param {string} game With rule settings, it uses the network of its nearest preset. */
function presetOf(game) {
  return knownGame(game)?.network ?? game;
}

function showWarning() {
  const missing = `The neural network for ${gameOnBoard} has not arrived. Until it does, the engine is weaker there.`;
  const text = searched.has(gameOnBoard) && !networks.has(gameOnBoard) ? missing : "";
  if (warning.textContent !== text) warning.textContent = text;
}

/** @param {string} game */
async function fetchNetwork(game) {
  try {
    const file = await ask(`/network-file/${game}`);
    const check = (/** @type {ArrayBuffer} */ bytes) => ask(`/network/${game}`, bytes).then(() => bytes);
    networks.set(game, file ? await load(`networks/${file}`, check) : null);
    showWarning();
  } catch {
    setTimeout(() => (game === gameOnBoard ? fetchNetwork(game) : giveUp(game)), RETRY_MS);
  }
}

/** @param {string} game The next search in it tries again. */
function giveUp(game) {
  firstTries.delete(game);
  searched.delete(game);
}

/** @type {typeof import("../transport.js").setCurrentGame} */
export function setCurrentGame(game) {
  // A book is small, and once it has been fetched it works offline.
  if (game !== gameOnBoard) awaitBook(game);
  gameOnBoard = game;
  showWarning();
}

/**
 * Waits for the network, unless fetching it has failed. Without it the engine has its plain evaluation, so a game
 * that was never played online can still be played offline.
 * @param {string} name
 */
export async function awaitNetwork(name) {
  const game = presetOf(name);
  if (!firstTries.has(game)) firstTries.set(game, Promise.race([fetchNetwork(game), pause(TIMEOUT_MS)]));
  await firstTries.get(game);
  searched.add(game);
  showWarning();
}

/**
 * @param {Instance} instance
 * @param {string} name
 */
export async function supplyNetwork(instance, name) {
  const game = presetOf(name);
  const body = networks.get(game);
  if (!body || instance.games.has(game)) return;
  await instance.run({ address: `/network/${game}`, body });
  instance.games.add(game);
}
