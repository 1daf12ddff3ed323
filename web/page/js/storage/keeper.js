// Stores a tab's game after every action: for a reload, for a new tab, and among the recent games.

import { warn } from "../messages.js";
import { shared, thisTab } from "./keys.js";
import { drop, newEntry, putAside, recall, remember } from "./recent.js";

/** @import { Catalogue } from "../types.js" */
/** @import { Entry, SavedGame } from "./keys.js" */

const NO_ROOM = "This game is not stored: the browser's storage is full or turned off. Save it as PGN to keep it.";

/** This tab's game, or else the one that was touched last. */
export function lastGame() {
  const game = thisTab.read("game") ?? shared.read("game");
  // A game by link may have gone on in another tab.
  return (game?.match?.friend && game.entry && recall(game.entry)) || game;
}

export class Keeper {
  /** Whether the game would outlast its tab. */
  isSafe = true;
  #entry;
  #catalogue;

  /**
   * @param {Catalogue} catalogue
   * @param {Entry} entry
   */
  constructor(catalogue, entry = newEntry()) {
    this.#catalogue = catalogue;
    this.#entry = entry;
  }

  /** Leaves the game among the recent ones as it is now, whatever becomes of it. */
  branch() {
    this.#entry = { ...this.#entry, id: newEntry().id };
  }

  /**
   * @param {SavedGame} game
   * @param {boolean} hasChanged Whether its moves or result have, since it was last stored.
   */
  store(game, hasChanged) {
    // A new tab starts with another's game. When they part, the second to be stored gets a new entry.
    const stored = recall(this.#entry)?.entry;
    const isOvertaken = stored && stored.changed !== this.#entry.changed;
    // A friend's link opens in a new tab, and the tabs of earlier moves hold nothing that it lacks.
    if (isOvertaken && game.match?.friend && !hasChanged) return;
    if (isOvertaken) this.branch();
    // Tries at a problem leave it a copy.
    const isCopy = this.#entry.isCopy && game.task?.kind === "problem";
    if (hasChanged) this.#entry = { ...this.#entry, changed: Date.now(), isCopy };
    const entry = this.#entry;
    if (this.#isBlank(game)) drop(entry);
    this.isSafe = this.#isBlank(game) || remember(game, entry) || entry.isCopy;
    warn("storage", this.isSafe ? "" : NO_ROOM);
    // An older game must not come back in place of one that found no room.
    if (!thisTab.write("game", { ...game, entry })) thisTab.remove("game");
  }

  /**
   * Has new tabs start with this game.
   * @param {SavedGame} game
   */
  share(game) {
    // What the first release left here is stored nowhere else.
    const last = shared.read("game");
    if (last?.record?.nodes && !last.entry && !this.#isBlank(last) && !putAside(last)) return;
    if (!shared.write("game", { ...game, entry: this.#entry })) shared.remove("game");
  }

  /**
   * Whether New game or Learn would make the same again.
   * @param {SavedGame} game
   */
  #isBlank({ record, match, task }) {
    if (task?.kind === "lesson") return true;
    const arrays = this.#catalogue.games.find(({ name }) => name === record.variant)?.arrays ?? [];
    const hasWords = record.comments.length > 0 || (!match && record.tags.length > 0);
    return record.nodes.length === 0 && !hasWords && arrays.some(({ fen }) => fen === record.fen);
  }
}
