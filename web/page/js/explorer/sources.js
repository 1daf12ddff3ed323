// What the explorer can show: the games that are stored in the browser, a stored PGN file, or a book file.

import * as api from "../api.js";
import { collect, loadCollection, openItem } from "../collections/collection.js";
import { storedFile } from "../collections/files.js";
import { checkSize } from "../formats.js";
import { newEntry, newId, storedGames } from "../storage/recent.js";
import { Study } from "../study.js";

/** @import { Collection } from "../collections/collection.js" */
/** @import { Session } from "../session.js" */
/** @import { ExploredGame } from "../types.js" */

/**
 * @typedef {object} Source
 * @property {string} id The host keeps the source's book under this.
 * @property {(variant: string) => Promise<unknown>} add Gives it to the host, for the game on the board.
 * @property {(game: ExploredGame) => Promise<boolean>} open Puts one of its games on the board.
 */

/**
 * The games that the user has played, changed or pasted, as they are now.
 * @param {Session} session
 * @returns {Source}
 */
export function ownGames(session) {
  const id = newId();
  const games = storedGames().filter(({ record, entry, task }) => {
    // Every move that the user tries would otherwise count as a game.
    const isBeingMade = entry?.id === session.autosave.entry.id && record.result === "*";
    const isOwn = !entry?.isCopy && !task && record.nodes.length > 0;
    return record.variant === session.study.variant && isOwn && !isBeingMade;
  });
  // The explorer lists the last game first.
  games.reverse();
  const records = games.map(({ record }) => new Study(record).bareRecord());
  return {
    id,
    add: (variant) => api.addGames(id, variant, records),
    async open({ index }) {
      const game = games[index ?? -1];
      if (!game || game.entry?.id === session.autosave.entry.id) return game !== undefined;
      // It may have changed in this tab or another, and must not be replaced by what it was.
      const latest = storedGames().find(({ entry }) => entry && entry.id === game.entry?.id) ?? game;
      const match = latest.match && { ...latest.match, isPaused: true };
      return session.open({ ...latest, match, analysing: session.analysing });
    },
  };
}

/**
 * @param {Session} session
 * @param {api.GameFile} file
 * @param {() => Promise<Collection | null>} collectionOf
 * @returns {Source}
 */
function pgnSource(session, file, collectionOf) {
  const id = newId();
  return {
    id,
    add: (variant) => api.addPgn(id, variant, file),
    async open({ index }) {
      const collection = await collectionOf();
      if (!collection) throw new Error("That file has been removed.");
      return openItem(session, collection, index ?? 0);
    },
  };
}

/**
 * @param {Session} session
 * @param {string} id Of a collection.
 */
export async function storedPgn(session, id) {
  const stored = await storedFile(id);
  return (
    stored && pgnSource(session, { ...stored, bytes: new Blob([stored.bytes]) }, () => loadCollection(session, id))
  );
}

/**
 * A PGN file is stored as a collection. A book is kept until the page is left.
 * @param {Session} session
 * @param {File} chosen
 * @returns {Promise<{ key: string, source: Source }>} The key of a collection is its id.
 */
export async function openFile(session, chosen) {
  const { variant } = session.study;
  const isBook = /\.book$/i.test(chosen.name);
  checkSize(chosen, isBook ? "book" : "PGN", session.catalogue);
  if (!isBook) {
    /** @type {api.GameFile} */
    const file = { bytes: chosen, format: "pgn", encoding: "utf-8", variant };
    const listing = await api.listFile(file);
    if (listing.games.every(({ error }) => error)) {
      const advice = "Under Load you can choose a file's game and encoding, and it is then listed here.";
      throw new Error(`No game of this file can be read (${listing.games[0]?.error ?? "it is empty"}). ${advice}`);
    }
    const collection = await collect(file, listing);
    return { key: collection.id, source: pgnSource(session, collection.file, async () => collection) };
  }
  // A browser cannot read a chosen file again once that has changed on the disk.
  const [id, bytes] = [newId(), new Blob([await chosen.arrayBuffer()])];
  /** @type {Source} */
  const source = {
    id,
    add: (game) => api.addBook(id, game, bytes),
    open: async ({ record }) =>
      record !== null && session.open({ record, isLoaded: true, analysing: session.analysing, entry: newEntry(true) }),
  };
  await source.add(variant);
  return { key: id, source };
}
