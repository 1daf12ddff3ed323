// The page's requests to its host. The host knows the rules, so the page asks it about every position.

import { addGame, knownGame } from "./games.js";
import { beforeRetry, setOutage } from "./outage.js";
import { request, stream } from "./transport.js";
import { holdingInput } from "./typeahead.js";

/** @import { Catalogue, DiagramRequest, Format, GameInfo, GameRecord, Goal, Line, Listing } from "./types.js" */
/** @import { Explored, Loaded, Progress, View } from "./types.js" */

/**
 * @typedef {object} GameFile
 * @property {Blob} bytes
 * @property {Format} format
 * @property {string} encoding
 * @property {string} variant For records that name no game.
 */

/**
 * @param {string} path
 * @param {Blob | object} [body]
 */
async function ask(path, body) {
  return JSON.parse(await request(path, body));
}

export function drawings() {
  return request("/drawings.svg");
}

export async function catalogue() {
  /** @type {Catalogue} */
  const found = await ask("/api/catalogue");
  found.games.forEach(addGame);
  return found;
}

/**
 * @param {string} name It may have rule settings.
 * @param {string} [change] A further setting, such as `baring=none`.
 * @returns {Promise<GameInfo>}
 */
export function game(name, change) {
  return ask("/api/game", { name, change });
}

/**
 * Makes a game with rule settings one of the known games.
 * @param {string} name
 */
export async function meetGame(name) {
  if (!knownGame(name)) addGame(await game(name));
}

/**
 * @param {Line} line Its moves may be in SAN.
 * @param {string[]} made The steps of a turn that is under way.
 * @returns {Promise<View>}
 */
export async function view(line, made = []) {
  if (!knownGame(line.variant)) await meetGame(line.variant);
  return ask("/api/view", { line, made });
}

/**
 * A game of no moves.
 * @param {string} variant
 * @param {string} fen
 * @returns {Promise<GameRecord>}
 */
export function begin(variant, fen) {
  return holdingInput(ask("/api/begin", { variant, fen, turns: [] }));
}

/**
 * @param {GameFile} file
 * @returns {Promise<Listing>}
 */
export async function listFile({ bytes, format, encoding, variant }) {
  /** @type {Listing} */
  const listing = await ask(`/api/${format}/list/${variant}?encoding=${encoding}`, bytes);
  if (listing.fittingGame) await meetGame(listing.fittingGame);
  return listing;
}

/**
 * @param {GameFile} file
 * @param {number} index
 */
export async function readFile({ bytes, format, encoding, variant }, index) {
  const path = `/api/${format}/read/${variant}/${index}?encoding=${encoding}`;
  /** @type {Loaded} */
  const { problem, ...record } = await holdingInput(ask(path, bytes));
  return { record, problem };
}

/**
 * @param {GameFile} file
 * @returns {Promise<(string | null)[]>} The PGN of each game, listed or not. Null if it cannot be read.
 */
export function splitPgn({ bytes, encoding, variant }) {
  return ask(`/api/pgn/split/${variant}?encoding=${encoding}`, bytes);
}

/**
 * @param {Line} line
 * @param {string} book The id under which it was added.
 * @param {number} games How many to list.
 * @returns {Promise<Explored | null>} Null if the book has to be added first.
 */
export function explore(line, book, games) {
  return ask(`/api/explorer/${line.variant}`, { line, book, games });
}

/** @type {(id: string, game: string, records: GameRecord[]) => Promise<unknown>} Makes a book for the explorer. */
export const addGames = (id, game, records) => request(`/api/explorer/${game}/add/${id}/games`, records);

/** @type {(id: string, game: string, file: GameFile) => Promise<unknown>} */
export const addPgn = (id, game, { bytes, encoding, variant }) =>
  request(`/api/explorer/${game}/add/${id}/pgn/${variant}?encoding=${encoding}`, bytes);

/** @type {(id: string, game: string, file: Blob) => Promise<unknown>} */
export const addBook = (id, game, file) => request(`/api/explorer/${game}/add/${id}/book`, file);

/**
 * @param {DiagramRequest} wanted
 * @returns {Promise<string>} SVG.
 */
export function diagram(wanted) {
  return request("/api/diagram", wanted);
}

/**
 * @param {string[]} codes Arrows and circles as PGN writes them.
 * @returns {Promise<string[]>} The SVG of each.
 */
export function shapes(codes) {
  return ask("/api/shapes", codes);
}

/** @param {GameRecord} record */
export function writePgn(record) {
  return request("/api/pgn/write", record);
}

/**
 * Searches until the goal is met, and returns the last report. A search that is refused or breaks off is
 * reported as an outage and begun again, so this fails only when `signal` aborts.
 * @param {Line} line
 * @param {Goal} goal
 * @param {AbortSignal} signal
 * @param {(progress: Progress) => void} onProgress
 * @returns {Promise<Progress>}
 */
export async function search(line, goal, signal, onProgress = () => {}) {
  const source = Symbol();
  /** @param {Progress} progress */
  function onReport(progress) {
    setOutage(source, "");
    onProgress(progress);
  }
  for (;;) {
    try {
      return await stream("/api/search", { line, goal }, signal, onReport);
    } catch (problem) {
      setOutage(source, problem instanceof Error && !signal.aborted ? problem.message : "");
      signal.throwIfAborted();
      await beforeRetry();
    }
  }
}
