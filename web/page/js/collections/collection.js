// The collection that is open: a file of games or problems, or a game's puzzles.

import * as api from "../api.js";
import { showError } from "../messages.js";
import { shared, thisTab } from "../storage/keys.js";
import { editedVersions, newEntry, newId } from "../storage/recent.js";
import { request } from "../transport.js";
import { holdingInput } from "../typeahead.js";
import { storedCopyOf, storedFile, storeFile } from "./files.js";
import { solvedProblems } from "./solved.js";

/** @import { Session } from "../session.js" */
/** @import { Entry, SavedGame } from "../storage/keys.js" */
/** @import { GameRecord, Listing, Problem } from "../types.js" */

/**
 * @typedef {object} Collection
 * @property {string} id
 * @property {string} name
 * @property {api.GameFile} file
 * @property {Listing["games"]} items
 * @property {boolean} [isCutShort] Whether its file has more games than are listed.
 * @property {boolean} [isPuzzles]
 * @property {boolean} [isUnstored] Whether the storage had no room for its file.
 */

const PUZZLES = "puzzles/";

/** @type {Collection | null} */
let current = null;
/** Counts the changes of `current`, so that a slow load never replaces a later choice. */
let changes = 0;

export function openCollection() {
  return current;
}

/**
 * @param {Session} session
 * @param {Collection | null} collection
 */
export function setCollection(session, collection) {
  current = collection;
  changes += 1;
  for (const store of [thisTab, shared]) store.write("collection", collection?.id ?? "");
  session.redraw();
}

/**
 * @param {Session} session
 * @param {string} game One of the presets.
 * @returns {Promise<Collection>}
 */
export async function puzzlesOf(session, game) {
  const text = await request(`/${PUZZLES}${game}.epd`);
  /** @type {api.GameFile} */
  const file = { bytes: new Blob([text]), format: "epd", encoding: "utf-8", variant: game };
  // A puzzle's name is only its number, which the list has already.
  const items = (await api.listFile(file)).games.map((item) => ({ ...item, title: item.title.replace(/ .*?:/, "") }));
  return { id: PUZZLES + game, name: `${session.gameNamed(game).title} puzzles`, file, items, isPuzzles: true };
}

/**
 * @param {Session} session
 * @param {string} id
 * @returns {Promise<Collection | null>} Null if it has been removed.
 */
export async function loadCollection(session, id) {
  if (id.startsWith(PUZZLES)) return puzzlesOf(session, id.slice(PUZZLES.length));
  const stored = await storedFile(id);
  if (!stored) return null;
  const file = { ...stored, bytes: new Blob([stored.bytes]) };
  const { games: items, isCutShort } = await api.listFile(file);
  return { id, name: stored.name, file, items, isCutShort };
}

/**
 * Opens a collection in the background.
 * @param {Session} session
 * @param {string} id
 */
export async function reopenCollection(session, id) {
  const change = ++changes;
  const collection = await loadCollection(session, id);
  if (collection && change === changes) setCollection(session, collection);
}

/** That of this tab before a reload, or else the one that was opened last in any tab. */
export function lastCollectionId() {
  return String(thisTab.read("collection") ?? shared.read("collection") ?? "");
}

/**
 * Stores a file that the user has chosen. The same contents are stored only once.
 * @param {api.GameFile} file
 * @param {Listing} listing
 * @returns {Promise<Collection>}
 */
export async function collect(file, { games: items, isCutShort }) {
  const bytes = await file.bytes.arrayBuffer();
  const name = file.bytes instanceof File ? file.bytes.name : `Pasted ${file.format.toUpperCase()}`;
  const id = (await storedCopyOf(bytes))?.id ?? newId();
  const isStored = await storeFile({ ...file, id, name, bytes, opened: Date.now() });
  // A browser cannot read a chosen file again once that has changed on the disk.
  return { id, name, file: { ...file, bytes: new Blob([bytes]) }, items, isCutShort, isUnstored: !isStored };
}

/**
 * A problem as it is put on the board, without its solution.
 * @param {GameRecord} record
 * @param {Problem} problem
 * @param {Entry} entry
 * @returns {SavedGame}
 */
export function problemGame(record, problem, entry = newEntry(true)) {
  return {
    record: { ...record, nodes: [], result: "*" },
    // Composers always show a problem from White's side.
    flipped: record.firstPly % 2 === 1 && !problem.stipulation,
    analysing: false,
    task: { kind: "problem", problem, at: [], stage: "open", remark: "" },
    entry,
  };
}

/**
 * Puts one game or problem of a file on the board.
 * @param {Session} session
 * @param {api.GameFile} file
 * @param {number} index
 * @param {Entry["origin"]} [origin]
 */
export async function openFromFile(session, file, index, origin) {
  const { record, problem } = await api.readFile(file, index);
  const isCopy = problem !== undefined || origin !== undefined || file.bytes instanceof File;
  const entry = { ...newEntry(isCopy), origin };
  if (problem) return session.open(problemGame(record, problem, entry));
  // What the user has added to a game of a collection is there when they come back to it.
  const edited = origin && editedVersions(origin.collection).get(origin.index);
  const game = edited ?? { record, isLoaded: record.nodes.length > 0, entry };
  return session.open({ ...game, analysing: session.analysing });
}

/**
 * @param {Session} session
 * @param {Collection} collection
 * @param {number} index
 * @returns {Promise<boolean>} Whether it is on the board.
 */
export async function openItem(session, collection, index) {
  const origin = { collection: collection.id, index };
  const before = current;
  // The card of a problem looks for its collection as soon as it is drawn.
  current = collection;
  const isOpen = await holdingInput(openFromFile(session, collection.file, index, origin)).finally(() => {
    current = before;
  });
  if (isOpen) setCollection(session, collection);
  return isOpen;
}

/**
 * The place in the open collection of the game on the board, or -1.
 * @param {Session} session
 */
export function currentIndex({ autosave: { entry } }) {
  return entry.origin && entry.origin.collection === current?.id ? entry.origin.index : -1;
}

/**
 * What opens the item before or after the one on the board, if there is one.
 * @param {Session} session
 * @param {1 | -1} direction
 * @param {boolean} isUnsolvedWanted Whether solved problems are passed over.
 */
export function neighbourOpener(session, direction, isUnsolvedWanted = false) {
  const [collection, here] = [current, currentIndex(session)];
  if (!collection) return null;
  const solved = isUnsolvedWanted ? solvedProblems() : new Set();
  /** @type {(item: Collection["items"][number], index: number) => boolean} */
  const fits = ({ id, error }, index) => (index - here) * direction > 0 && !error && !solved.has(id);
  const index = direction > 0 ? collection.items.findIndex(fits) : collection.items.findLastIndex(fits);
  return index < 0 ? null : () => chooseItem(session, collection, index);
}

/**
 * As `openItem`, but it shows what goes wrong.
 * @param {Session} session
 * @param {Collection} collection
 * @param {number} index
 */
export async function chooseItem(session, collection, index) {
  const isOpen = await openItem(session, collection, index).catch(showError);
  const warning = collection.items[index]?.warning;
  if (isOpen && warning) showError(warning);
}
