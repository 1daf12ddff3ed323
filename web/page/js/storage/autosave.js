// Stores a tab's game after every action: for a reload, for a new tab, and among the recent games.

import { knownGame } from "../games.js";
import { warn } from "../messages.js";
import { shared, thisTab } from "./keys.js";
import { drop, newEntry, newId, putAside, recall, remember } from "./recent.js";

/** @import { Entry, SavedGame } from "./keys.js" */

const NO_ROOM = "This game is not stored: the browser's storage is full or turned off. Save it as PGN to keep it.";
/** A tab that has not stored its live game for this long has crashed or is frozen. */
const OWNER_TIMEOUT_MS = 5000;

/**
 * Whether the game goes on by itself, with a clock or an engine, so that only one tab may run it.
 * @param {SavedGame} game
 */
function isLive({ match, record }) {
  return Boolean(match && !match.isPaused && !match.friend) && record.result === "*";
}

/** This tab's game, or else the one that was used last in any tab. */
export function lastGame() {
  const game = thisTab.read("game") ?? shared.read("game");
  // A match may have gone on in another tab, and its clock has run since the last action.
  const stored = game?.match && game.entry && recall(game.entry);
  if (!game?.entry || !stored?.entry || stored.entry.changed < game.entry.changed) return game;
  if (!game.match?.friend && !isLive(game) && !isLive(stored)) return game;
  return stored.entry.changed === game.entry.changed ? { ...stored, scores: game.scores } : stored;
}

let hasAskedToPersist = false;

/** Browsers may erase storage that is not persistent. Firefox asks the user, so this waits for a game worth keeping. */
function askToPersist() {
  if (!hasAskedToPersist) navigator.storage?.persist().catch(() => {});
  hasAskedToPersist = true;
}

export class Autosave {
  /** Whether the game would survive the closing of its tab. */
  isSafe = true;
  /** Whether another tab owns the live game. This tab then shows it, but neither runs nor stores it. */
  isFollowing;
  #isOwner = false;
  /** The latest claim on the game that this tab has made or seen. */
  #claim;
  #entry;

  /** @param {Entry} entry */
  constructor(entry = newEntry()) {
    this.#entry = entry;
    this.#claim = recall(entry)?.owner?.claim;
    this.isFollowing = this.isBeingPlayed();
  }

  get entry() {
    return this.#entry;
  }

  /** Whether some open tab is running the game now. */
  isBeingPlayed() {
    return Math.abs(Date.now() - (recall(this.#entry)?.owner?.seen ?? 0)) < OWNER_TIMEOUT_MS;
  }

  /** The game as another tab has stored it, if that tab owns it or has just claimed it. */
  fromOwner() {
    const stored = recall(this.#entry);
    // Moves that found no room in the storage exist only here, and must not be replaced.
    return stored?.owner && this.isSafe && (this.isFollowing || stored.owner.claim !== this.#claim) ? stored : null;
  }

  /** @param {SavedGame} stored What `fromOwner` gave, now that the board shows it. */
  follow(stored) {
    this.#entry = stored.entry ?? this.#entry;
    this.#claim = stored.owner?.claim;
    this.#isOwner = false;
    this.isFollowing = isLive(stored);
  }

  /** Leaves the game among the recent ones as it is now, and stores later changes as another game. */
  branch() {
    this.#entry = { ...this.#entry, id: newId() };
  }

  /**
   * @param {SavedGame} game
   * @param {boolean} hasChanged Whether its moves or result have changed since it was last stored.
   * @param {boolean} isLeaving Whether the tab is giving the game up, so that another may claim it at once.
   */
  store(game, hasChanged, isLeaving) {
    if (!this.isFollowing && !this.fromOwner()) {
      // A new tab starts with another's game. When they differ, the second to be stored gets a new entry.
      const stored = recall(this.#entry)?.entry;
      const isOvertaken = stored && stored.changed !== this.#entry.changed;
      // A friend's link opens in a new tab, and the tabs of earlier moves hold nothing that it lacks.
      if (isOvertaken && game.match?.friend && !hasChanged) return;
      if (isOvertaken) this.branch();
      this.#remember({ ...game, owner: this.#renewClaim(isLive(game) && !isLeaving) }, hasChanged);
    }
    // If there is no room, a reload must not bring back an older game.
    if (!thisTab.write("game", { ...game, entry: this.#entry })) thisTab.remove("game");
  }

  /**
   * Makes new tabs start with this game.
   * @param {SavedGame} game
   */
  share(game) {
    // A game without an entry was stored by the first release, and is kept nowhere else.
    const last = shared.read("game");
    if (last?.record?.nodes && !last.entry && !this.isBlank(last) && !putAside(last)) return;
    if (!shared.write("game", { ...game, entry: this.#entry })) shared.remove("game");
  }

  /**
   * Whether New game or Learn would make the same game again, so that it is not worth storing.
   * @param {SavedGame} game
   */
  isBlank({ record, match, task }) {
    if (task?.kind === "lesson") return true;
    const arrays = knownGame(record.variant)?.arrays ?? [];
    const hasWords = record.comments.length > 0 || (!match && record.tags.length > 0);
    return record.nodes.length === 0 && !hasWords && arrays.some(({ fen }) => fen === record.fen);
  }

  /** @param {boolean} isOwner */
  #renewClaim(isOwner) {
    if (isOwner && !this.#isOwner) this.#claim = newId();
    this.#isOwner = isOwner;
    return this.#claim ? { claim: this.#claim, seen: isOwner ? Date.now() : 0 } : undefined;
  }

  /**
   * @param {SavedGame} game
   * @param {boolean} hasChanged
   */
  #remember(game, hasChanged) {
    // A problem stays a copy of its file while the user tries moves.
    const isCopy = this.#entry.isCopy && game.task?.kind === "problem";
    if (hasChanged) this.#entry = { ...this.#entry, changed: Date.now(), isCopy };
    const isBlank = this.isBlank(game);
    if (isBlank) drop(this.#entry);
    else if (!this.#entry.isCopy) askToPersist();
    this.isSafe = isBlank || remember(game, this.#entry) || this.#entry.isCopy;
    warn("storage", this.isSafe ? "" : NO_ROOM);
  }
}
