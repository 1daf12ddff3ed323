// The page's state, and the ways to move about in a game. The other modules draw it when it changes.

import * as api from "./api.js";
import { timeLeft } from "./clock.js";
import { ask } from "./dialogs/ask.js";
import { knownGame } from "./games.js";
import { clearMessages, inform, showError } from "./messages.js";
import { pack, unpack, viewOf } from "./saved.js";
import { Autosave } from "./storage/autosave.js";
import { holdingInput } from "./typeahead.js";

/** @import { Premove } from "./premove.js" */
/** @import { State } from "./saved.js" */
/** @import { Entry, SavedGame } from "./storage/keys.js" */
/** @import { Ply } from "./study.js" */
/** @import { Catalogue, Choice } from "./types.js" */

export class Session {
  /** @type {Premove | null} */
  premove = null;
  /** Whether the host is checking a move. Nobody's clock is charged for that. */
  isChecking = false;
  /** @type {(() => void)[]} */
  #listeners = [];
  /** @type {((ply: Ply, isNew: boolean) => void)[]} */
  #moveListeners = [];
  /** @type {(() => unknown)[]} */
  #preparations = [];
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #waitingActions = 0;
  #storedRevision = 0;

  /**
   * @param {Catalogue} catalogue
   * @param {State} state
   * @param {Entry} [entry]
   */
  constructor(catalogue, state, entry) {
    this.catalogue = catalogue;
    this.autosave = new Autosave(entry);
    this.study = state.study;
    /** The ply on the board. */
    this.ply = state.ply;
    /** The steps so far of a turn that is under way. */
    this.made = state.made;
    this.view = state.view;
    this.match = state.match;
    this.flipped = state.flipped;
    this.analysing = state.analysing;
    this.isLoaded = state.isLoaded;
    this.task = state.task;
    this.review = state.review;
  }

  get game() {
    return this.gameNamed(this.study.variant);
  }

  /** Whether an action is under way, so that what the page shows is about to change. */
  get isBusy() {
    return this.#waitingActions > 0;
  }

  /** Waits for the actions that have been asked for so far. */
  settled() {
    return this.#queue;
  }

  /** Whether a match is on or has just ended. Otherwise the board is for analysis. */
  get isInMatch() {
    return this.match !== null && !this.match.isPaused;
  }

  get isPlaying() {
    return this.isInMatch && this.study.result === "*";
  }

  /** Whether a game is being played, but the board shows another of its positions. */
  get isLookingBack() {
    return this.isPlaying && this.ply !== this.study.root.end();
  }

  /** Whether another tab owns the game that is being played. */
  get isElsewhere() {
    return this.autosave.isFollowing;
  }

  /** Whether the board shows the position in which a flag has just fallen. */
  get isOutOfTime() {
    const { study, match, ply } = this;
    if (!this.isInMatch || !match?.clock || !study.ending || ply !== study.root.end()) return false;
    return timeLeft(study, match.clock, ply.side) <= 0;
  }

  /** The mistakes of the main line, once it has been reviewed and for as long as it stays the same. */
  get mistakes() {
    return this.review?.turns === this.study.mainTurns() ? (this.review.faults ?? []) : [];
  }

  /** The side that is not played at this screen. */
  get opponent() {
    return this.match?.engine ?? this.match?.friend?.side;
  }

  /** Whether the engine is thinking about the position on the board, so that the user may move in advance. */
  get canPremove() {
    return this.isPlaying && !this.isElsewhere && !this.isLookingBack && this.match?.engine === this.ply.side;
  }

  /** Whether a task waits for a move in the position on the board. */
  get isTaskOpen() {
    const { task } = this;
    return (task?.stage === "open" || task?.stage === "wrong") && this.ply === this.study.find(task.at);
  }

  /** What the user may do on the board now. */
  get choices() {
    const isBarred = this.isLookingBack || (this.isPlaying && this.opponent === this.ply.side);
    return isBarred || this.isElsewhere || this.isOutOfTime || (this.task && !this.isTaskOpen) ? [] : this.view.choices;
  }

  /** @param {string} name */
  gameNamed(name) {
    const game = knownGame(name);
    if (!game) throw new Error(`Unknown game '${name}'.`);
    return game;
  }

  /** @param {() => void} listener Called now, and after every change. */
  watch(listener) {
    this.#listeners.push(listener);
    listener();
  }

  /** @param {(ply: Ply, isNew: boolean) => void} listener Called within the action that makes a move. */
  onMove(listener) {
    this.#moveListeners.push(listener);
  }

  /** @param {() => unknown} preparation Brings the game up to date before each action. */
  beforeAction(preparation) {
    this.#preparations.push(preparation);
  }

  /** Brings the game up to date although the user has done nothing. */
  refresh() {
    return this.#enqueue(() => {}, false);
  }

  redraw() {
    for (const listener of this.#listeners) listener();
  }

  /**
   * @param {boolean} isLeaving Whether this tab is closing or replacing the game.
   * @returns {SavedGame} What was stored.
   */
  store(isLeaving = false) {
    const saved = pack(this);
    this.autosave.store(saved, this.study.revision !== this.#storedRevision, isLeaving);
    this.#storedRevision = this.study.revision;
    return saved;
  }

  /**
   * Replaces the game, which stays among the recent ones.
   * @param {SavedGame} saved
   */
  open(saved) {
    const done = this.act(async () => {
      const state = await unpack(saved);
      this.store();
      if (!this.autosave.isSafe) {
        const question = "The game on the board could not be stored. Unless you have saved it, it will be lost.";
        if (!(await ask(question, "Keep it", ["Replace it"]))) throw new DOMException("", "AbortError");
      } else if (this.isPlaying && !this.isElsewhere && this.study.root.children.length > 0) {
        inform("Your unfinished game is under Load, where you can resume it.");
      }
      this.store(true);
      this.replaceState(state);
      this.autosave = new Autosave(saved.entry);
    });
    return holdingInput(done);
  }

  /**
   * Only for use within an action.
   * @param {State} state
   */
  replaceState(state) {
    Object.assign(this, state);
    this.#storedRevision = this.study.revision;
  }

  /** @param {(ply: Ply) => Ply | null | undefined} choose Picks where to go from the ply on the board. */
  go(choose) {
    return this.act(async () => {
      const ply = choose(this.ply);
      if (ply) await this.show(ply);
    });
  }

  back() {
    return this.go((ply) => (this.made.length > 0 ? ply : ply.parent));
  }

  /** @param {Choice} choice */
  step(choice) {
    return this.act(async () => {
      if (!this.choices.includes(choice)) return;
      const made = [...this.made, choice.step];
      if (choice.endsTurn) return this.show(await this.#extend(this.ply, made.join(",")));
      this.view = await api.view(this.study.line(this.ply), made);
      this.made = made;
    });
  }

  /** @param {Choice | null} move Takes the place of any earlier premove. */
  setPremove(move) {
    this.premove = move && { at: this.ply, move };
    this.redraw();
  }

  /**
   * Plays turns for the user. In a match or a task only the first is played.
   * @param {string[]} turns In SAN or coordinates.
   * @param {"user" | "premove" | "engine"} author The engine's advice is never added to the moves of a loaded game.
   */
  play(turns, author) {
    const shown = this.ply;
    return this.act(async () => {
      // A typed move follows whatever the user did before it. The others are for the position that was shown.
      if (author !== "user" && shown !== this.ply) return;
      if (author === "user" && this.canPremove) {
        this.premove = { at: this.ply, move: turns[0] ?? "" };
        return;
      }
      if (this.view.outcome) throw new Error("The game is over.");
      if (this.isOutOfTime) throw new Error("Time is up. Press Analyse to move freely.");
      if (this.isElsewhere) throw new Error("Another tab has this game. Press Play here to move.");
      if (this.isLookingBack) throw new Error("This is an earlier position. Go back to the game to move.");
      if (this.task?.stage === "judging") throw new Error("Your last move is still being checked.");
      if (this.task && !this.isTaskOpen) throw new Error("To move freely here, leave the task.");
      if (this.choices.length === 0) throw new Error("It is not your move.");
      let { ply } = this;
      for (const turn of this.isPlaying || this.task ? turns.slice(0, 1) : turns) {
        ply = await this.#extend(ply, turn, author === "engine" && this.isLoaded);
      }
      await this.show(ply);
    });
  }

  /**
   * Plays the engine's turn, unless the game has gone another way meanwhile.
   * @param {Ply} from
   * @param {string} turn
   */
  reply(from, turn) {
    return this.#enqueue(async () => {
      if (!this.isPlaying || this.isElsewhere || from !== this.study.root.end()) return;
      const ply = await this.#extend(from, turn);
      if (this.ply === from) await this.show(ply);
    });
  }

  /** @param {Partial<Pick<Session, "flipped" | "analysing" | "review">>} settings */
  set(settings) {
    return this.act(() => Object.assign(this, settings));
  }

  /**
   * Does something for the user.
   * @param {() => unknown} action
   * @returns {Promise<boolean>} Whether it worked.
   */
  act(action) {
    return this.#enqueue(() => {
      clearMessages();
      return action();
    });
  }

  /**
   * Only for use within an action.
   * @param {Ply} ply
   */
  async show(ply) {
    this.view = await viewOf(this.study, ply);
    this.ply = ply;
    this.made = [];
  }

  /**
   * Actions wait for the host, so they run one at a time and none sees another half done.
   * @param {() => unknown} action
   * @param {boolean} isLastUsed Whether new tabs should now start with this game.
   */
  #enqueue(action, isLastUsed = true) {
    this.#waitingActions += 1;
    const done = this.#queue.then(async () => {
      try {
        for (const prepare of this.#preparations) await prepare();
        await action();
        return true;
      } catch (problem) {
        showError(problem);
        return false;
      } finally {
        this.#waitingActions -= 1;
        const saved = this.store();
        if (isLastUsed) this.autosave.share(saved);
        this.redraw();
      }
    });
    this.#queue = done.catch(showError);
    return done;
  }

  /**
   * @param {Ply} from
   * @param {string} turn
   * @param {boolean} isAside Whether it goes into a variation even at the end of the main line.
   */
  async #extend(from, turn, isAside = false) {
    const line = this.study.line(from);
    this.isChecking = true;
    const view = await api.view({ ...line, turns: [...line.turns, turn] }).finally(() => {
      this.isChecking = false;
    });
    if (!view.played) throw new Error("A null move can be loaded with a game, but not played.");
    // A move after the end of a match starts its analysis.
    if (this.match && !this.isPlaying) this.match = { ...this.match, isPaused: true };
    const { revision } = this.study;
    const ply = this.study.extend(from, view, isAside || this.match?.isPaused === true);
    for (const listener of this.#moveListeners) listener(ply, this.study.revision !== revision);
    return ply;
  }
}
