// The recent games. Each has a key of its own, so that tabs never write over one another's.

import { shared } from "./keys.js";

/** @import { Entry, SavedGame } from "./keys.js" */

/** Older copies are dropped, since their files still hold them. The user's own games are never dropped. */
const MAX_COPIES = 20;
const KEY = "recent.";

/** `crypto.randomUUID` is not used, because a page that is served over plain HTTP lacks it. */
export function newId() {
  return Array.from(crypto.getRandomValues(new Uint32Array(3)), (part) => part.toString(36)).join("");
}

/**
 * @param {boolean} isCopy
 * @returns {Entry}
 */
export function newEntry(isCopy = false) {
  return { id: newId(), changed: Date.now(), isCopy };
}

/** @param {Entry} entry */
export function recall({ id }) {
  return shared.read(`${KEY}${id}`);
}

/** @param {Entry} entry */
export function drop({ id }) {
  shared.remove(`${KEY}${id}`);
}

/** @param {SavedGame} game */
function contentOf({ record }) {
  return JSON.stringify(record);
}

/** The newest first. */
export function storedGames() {
  const ids = shared.keys().flatMap((key) => (key.startsWith(KEY) ? [key.slice(KEY.length)] : []));
  const games = ids.flatMap((id) => shared.read(`${KEY}${id}`) ?? []);
  games.sort((a, b) => (b.entry?.changed ?? 0) - (a.entry?.changed ?? 0));
  return [...games, ...(shared.read("recent") ?? [])].filter((game) => game?.record?.nodes);
}

/** @param {(game: SavedGame) => boolean} isWanted The newest such game is given. */
export function findRecent(isWanted) {
  return storedGames().find(isWanted);
}

/**
 * The user's newest version of each game of a collection that they have changed, by its index.
 * @param {string} collection
 */
export function editedVersions(collection) {
  const edited = storedGames().filter(
    ({ entry }) => entry?.isCopy === false && entry.origin?.collection === collection,
  );
  return new Map(edited.reverse().map((game) => [game.entry?.origin?.index, game]));
}

/**
 * Each game once, the newest first.
 * @param {SavedGame} except
 */
export function recentGames(except) {
  const seen = new Set([contentOf(except)]);
  return storedGames().filter((game) => seen.size < seen.add(contentOf(game)).size);
}

/**
 * Leaves the newest copies, and never takes `spared`.
 * @param {number} count
 * @param {Entry} spared
 */
function trimCopies(count, spared) {
  const copies = storedGames().flatMap(({ entry }) => (entry?.isCopy && entry.id !== spared.id ? [entry] : []));
  for (const copy of copies.slice(count)) drop(copy);
}

/**
 * @param {SavedGame} game
 * @param {Entry} entry
 * @returns {boolean} Whether there was room.
 */
export function remember(game, entry) {
  if (entry.isCopy && !recall(entry)) trimCopies(MAX_COPIES - 1, entry);
  const write = () => shared.write(`${KEY}${entry.id}`, { ...game, scores: [], entry });
  if (write()) return true;
  trimCopies(0, entry);
  return write();
}

/**
 * Keeps a game that is on no tab's board.
 * @param {SavedGame} game
 * @returns {boolean} Whether it is kept.
 */
export function putAside(game) {
  const content = contentOf(game);
  return storedGames().some((other) => contentOf(other) === content) || remember(game, newEntry());
}

/** @param {SavedGame} game */
export function forget(game) {
  const content = contentOf(game);
  const isOther = (/** @type {SavedGame} */ other) => contentOf(other) !== content;
  for (const other of storedGames()) if (other.entry && !isOther(other)) drop(other.entry);
  const list = shared.read("recent");
  if (list) shared.write("recent", list.filter(isOther));
}
