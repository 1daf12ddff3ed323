// Writes all stored games, collections and preferences to one JSON file, and reads such a file back.

import * as api from "../api.js";
import { exportCollections, importCollections } from "../collections/export.js";
import { outage } from "../outage.js";
import { unpack } from "../saved.js";
import { prefer, preferences } from "./keys.js";
import { newEntry, remember, storedGames } from "./recent.js";

/** @import { ExportedCollections } from "../collections/export.js" */
/** @import { Session } from "../session.js" */
/** @import { SavedGame, Stored } from "./keys.js" */

/**
 * @typedef {object} Export
 * @property {number} dilaramExport The format's version. It comes first, because the file is recognised by it.
 * @property {SavedGame[]} games
 * @property {Stored["preferences"]} preferences
 * @property {ExportedCollections["collections"]} [collections]
 * @property {string[]} [solved]
 */

const VERSION = 1;

/** @param {Blob} file */
export async function isExport(file) {
  return /^\s*\{\s*"dilaramExport"/.test(await file.slice(0, 100).text());
}

/**
 * The two sides of a game by link have the same moves, but are different games to their players.
 * @param {SavedGame} game
 */
function identityOf({ record, ending = "", match }) {
  return JSON.stringify([record, ending, match?.friend]);
}

/** @param {Session} session */
export async function exportEverything(session) {
  // A comment that is being typed has not been stored yet.
  const current = { ...session.store(), entry: session.autosave.entry };
  const games = storedGames();
  // The game on the board is missing from the storage if that is full or turned off.
  const isStored = games.some((game) => identityOf(game) === identityOf(current));
  if (!isStored && !session.autosave.isBlank(current)) games.unshift(current);
  /** @type {Export} */
  const contents = { dilaramExport: VERSION, games, preferences: preferences(), ...(await exportCollections()) };
  return new Blob([JSON.stringify(contents)], { type: "application/json" });
}

/**
 * Throws unless the page can show the game.
 * @param {SavedGame} game
 */
async function validate(game) {
  await api.writePgn(game.record);
  await unpack(game);
  const { match, task, review } = game;
  const numbers = [
    ...(match ? [match.level] : []),
    ...(match?.clock ? [match.clock.start, match.clock.increment, match.clock.spent] : []),
    ...(review?.faults ?? []).flatMap((fault) => [fault.index, fault.score.share, fault.betterScore.share]),
  ];
  const isTask = !task || (["lesson", "problem", "retry"].includes(task.kind) && Array.isArray(task.at));
  if (!isTask || !numbers.every(Number.isFinite)) throw new Error("The game is damaged.");
}

/** @param {SavedGame} game */
function originOf({ entry }) {
  return typeof entry?.origin?.collection === "string" && Number.isInteger(entry.origin.index)
    ? entry.origin
    : undefined;
}

/** @param {Blob} file */
async function parse(file) {
  /** @type {Export | null} */
  const contents = await new Response(file).json().catch(() => null);
  if (contents && contents.dilaramExport > VERSION) throw new Error("This export was made by a later Dilaram.");
  if (!Array.isArray(contents?.games)) throw new Error("This export is damaged or cut short. Nothing was imported.");
  return contents;
}

/** @param {Stored["preferences"] | undefined} imported Settings that this browser already has stay as they are. */
function importPreferences(imported) {
  const own = preferences();
  const lessons = [...new Set([own.lessons ?? [], imported?.lessons ?? []].flat())];
  const lines = Number.isInteger(imported?.lines) ? imported?.lines : undefined;
  prefer({ ...imported, ...own, lines: own.lines ?? lines, lessons });
}

/**
 * Adds an export's games to the recent ones. No stored game is replaced.
 * @param {Blob} file
 * @returns {Promise<string>} What was done, in words for the user.
 */
export async function importEverything(file) {
  const contents = await parse(file);
  const known = new Set(storedGames().map(identityOf));
  const counts = { imported: 0, "here already": 0, unreadable: 0, "left out, as the storage is full": 0 };
  /** @param {SavedGame} game */
  function add(game) {
    if (known.has(identityOf(game))) return "here already";
    known.add(identityOf(game));
    const { id, changed: now } = newEntry();
    const changed = new Date(game.entry?.changed ?? now).getTime() || now;
    const entry = { id, changed, isCopy: game.entry?.isCopy === true, origin: originOf(game) };
    return remember({ ...game, owner: undefined }, entry) ? "imported" : "left out, as the storage is full";
  }
  for (const game of contents.games) {
    const isValid = await validate(game).then(
      () => true,
      () => false,
    );
    // A game that could not be checked is not damaged.
    if (!isValid && outage()) throw new Error(outage());
    counts[isValid ? add(game) : "unreadable"] += 1;
  }
  importPreferences(contents.preferences);
  const parts = Object.entries(counts).filter(([outcome, count]) => count > 0 || outcome === "imported");
  const games = `Games in the export: ${parts.map(([outcome, count]) => `${count} ${outcome}`).join(", ")}.`;
  return `${games} ${await importCollections(contents)}`.trim();
}
