// Reads and writes the browser's storage, and describes the format of all that is stored.

/** @import { Draft } from "../editor/history.js" */
/** @import { Accuracies, Color, GameRecord, Mistake, Problem, Score } from "../types.js" */

/**
 * @typedef {object} Match
 * @property {Color | null} engine Null between two people.
 * @property {number} level
 * @property {boolean} [isWithoutBook] Whether the engine leaves out its opening book.
 * @property {boolean} [isPaused] While the user analyses.
 * @property {Clock} [clock]
 * @property {{ id: string, side: Color }} [friend] In a game by link: which game, and the friend's side.
 * @property {Color} [drawOffer] The side whose offer waits for an answer.
 * @property {number} [opening] How many plies had been played when the match began.
 */

/**
 * @typedef {Record<string, string>} NewGame The fields of the New game dialog, by name.
 */

/**
 * @typedef {object} Preferences
 * @property {string} [theme]
 * @property {number} [lines]
 * @property {string[]} [lessons]
 * @property {boolean} [sound]
 * @property {NewGame} [newGame]
 * @property {boolean} [explorer] Whether the opening explorer is open.
 * @property {string} [explored] The collection that it shows. Without one, it shows the stored games.
 */

/**
 * @typedef {object} Clock In milliseconds.
 * @property {number} start
 * @property {number} increment
 * @property {number} spent On the turn that is under way.
 */

/**
 * @typedef {object} Task A move that the user is to find. It is replaced whenever it changes.
 * @property {"lesson" | "problem" | "retry"} kind
 * @property {string[]} at The turns that lead to its position.
 * @property {"open" | "judging" | "wrong" | "right" | "shown"} stage
 * @property {string} remark The verdict on the last try, in words.
 * @property {boolean} [isInDoubt] Whether a try that did not pass may yet be right.
 * @property {string} [tried] The last turn that was tried.
 * @property {boolean} [isTryKept] Whether the game had that turn before, so that it must stay.
 * @property {number} [step] Of a lesson.
 * @property {Problem} [problem]
 */

/**
 * @typedef {object} Review
 * @property {string} turns The main line that it is of.
 * @property {Mistake[]} [faults] Set when the review is done.
 * @property {Accuracies} [accuracy] Set with them, but not by earlier releases.
 */

/**
 * @typedef {object} Entry A game's place among the recent ones.
 * @property {string} id
 * @property {number} changed When its moves or result last changed, in milliseconds since 1970.
 * @property {boolean} isCopy Whether it is unchanged from the file, link or example that it came from.
 * @property {{ collection: string, index: number }} [origin] Its place in a collection. The files of collections are
 *   in IndexedDB, as ../collections/files.js describes.
 */

/**
 * @typedef {object} Owner The tab that runs a live game, or that ran it last.
 * @property {string} claim A new id each time that a tab begins to run the game.
 * @property {number} seen When that tab last stored the game, in milliseconds since 1970, or 0 if it has let go.
 */

/**
 * @typedef {object} SavedGame
 * @property {GameRecord} record
 * @property {string} [ending]
 * @property {{ at: number, result: string, ending: string }[]} [formerEnds] Results of earlier main lines.
 * @property {number} [at] The index of the node on the board; the start if there is none.
 * @property {string[]} [made]
 * @property {Match | null} [match]
 * @property {boolean} [flipped]
 * @property {boolean} [analysing]
 * @property {boolean} [isLoaded] Whether its moves came from a PGN or an example.
 * @property {((Score & { depth: number }) | null)[]} [scores] For the start, then each node.
 * @property {Task | null} [task]
 * @property {Review | null} [review]
 * @property {Entry} [entry]
 * @property {Owner} [owner] Only among the recent games.
 */

/**
 * @typedef {{
 *   game: SavedGame,
 *   editor: Draft,
 *   recent: SavedGame[],
 *   preferences: Preferences,
 *   collection: string,
 *   solved: string[],
 *   [key: `recent.${string}`]: SavedGame,
 * }} Stored The list `recent` is the first release's. It is read, but never added to.
 */

// The version is part of each key, so no release overwrites what another cannot read. Optional fields may be
// added. Any other change takes a new number, and must go on reading this one.
const PREFIX = "dilaram.v1.";

class Store {
  #storage;

  /** @param {() => Storage} storage Even getting it fails if the user has forbidden storage. */
  constructor(storage) {
    this.#storage = storage;
  }

  keys() {
    const all = this.#attempt((storage) => Object.keys(storage)) ?? [];
    return all.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
  }

  /**
   * @template {keyof Stored} Key
   * @param {Key} key
   * @returns {Stored[Key] | null}
   */
  read(key) {
    return this.#attempt((storage) => JSON.parse(storage.getItem(PREFIX + key) ?? "null"));
  }

  /**
   * @template {keyof Stored} Key
   * @param {Key} key
   * @param {Stored[Key]} value
   * @returns {boolean} Whether there was room.
   */
  write(key, value) {
    return this.#attempt((storage) => storage.setItem(PREFIX + key, JSON.stringify(value))) !== null;
  }

  /** @param {keyof Stored} key */
  remove(key) {
    this.#attempt((storage) => storage.removeItem(PREFIX + key));
  }

  /**
   * @template T
   * @param {(storage: Storage) => T} use
   */
  #attempt(use) {
    try {
      return use(this.#storage());
    } catch {
      return null;
    }
  }
}

export const shared = new Store(() => localStorage);
export const thisTab = new Store(() => sessionStorage);

export function preferences() {
  return shared.read("preferences") ?? {};
}

/** @param {Stored["preferences"]} change */
export function prefer(change) {
  shared.write("preferences", { ...preferences(), ...change });
}
