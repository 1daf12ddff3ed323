// Runs the searches behind the best lines and the graph.

import * as api from "./api.js";
import { showError } from "./messages.js";
import { pause } from "./outage.js";
import { prefer, preferences } from "./storage/keys.js";

/** @import { Session } from "./session.js" */
/** @import { Ply, Study } from "./study.js" */
/** @import { Progress, Score } from "./types.js" */

const DEFAULT_LINES = 3;
/** While the user runs through a game, positions are passed too fast to be worth a search. */
const SETTLE_MS = 40;

/**
 * A restarted search keeps showing the earlier lines until it is as deep, or has more lines.
 * @param {Progress | null} before
 * @param {Progress} now
 */
function furthest(before, now) {
  const depthOf = (/** @type {Progress} */ { lines }) => lines[0]?.depth ?? 0;
  const isBehind = before && depthOf(now) < depthOf(before) && now.lines.length <= before.lines.length;
  return isBehind ? { ...now, lines: before.lines } : now;
}

/** @param {Ply} ply */
export function scoreOf(ply) {
  return ply.view?.outcome?.score ?? ply.score;
}

export class Analyst {
  /** @type {Progress | null} About the position on the board. */
  progress = null;
  lineCount = preferences().lines ?? DEFAULT_LINES;
  isEndless = false;
  /** @type {(() => void)[]} */
  #listeners = [];
  /** @type {Ply | null} */
  #subject = null;
  #search = new AbortController();
  /** @type {AbortController | null} */
  #graphSearch = null;
  /** @type {Study | null} */
  #graphed = null;
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    session.watch(() => this.#follow());
  }

  /** @param {() => void} listener Called now, and after every change here or in the session. */
  watch(listener) {
    this.#listeners.push(listener);
    listener();
  }

  /** @param {number} lines */
  showLines(lines) {
    this.lineCount = lines;
    prefer({ lines });
    this.progress &&= { ...this.progress, lines: this.progress.lines.slice(0, lines) };
    this.#restart(this.isEndless);
  }

  goDeeper() {
    this.#restart(true);
  }

  /**
   * Gives plies their scores, unless they have one from a deeper search.
   * @param {[Ply | undefined, { score: Score, depth: number } | undefined][]} scores
   */
  keep(scores) {
    for (const [ply, found] of scores) {
      if (ply && found && found.depth >= (ply.score?.depth ?? 0)) ply.score = { ...found.score, depth: found.depth };
    }
    this.#notify();
  }

  #notify() {
    for (const listener of this.#listeners) listener();
  }

  #follow() {
    const { analysing, ply, made, view, study } = this.#session;
    const subject = analysing && made.length === 0 && !view.outcome ? ply : null;
    if (!analysing || study !== this.#graphed) {
      this.#graphSearch?.abort();
      this.#graphSearch = null;
    }
    if (analysing && !this.#graphSearch) this.#fillGraph(study);
    if (subject === this.#subject) return this.#notify();
    this.#subject = subject;
    this.progress = null;
    this.#restart(false);
  }

  /** @param {boolean} endless */
  #restart(endless) {
    this.#search.abort();
    this.#search = new AbortController();
    this.progress &&= { ...this.progress, isOver: false };
    this.isEndless = endless;
    if (this.#subject) this.#analyse(this.#subject, this.#search.signal).catch(showError);
    this.#notify();
  }

  /**
   * @param {Ply} ply
   * @param {AbortSignal} signal
   */
  async #analyse(ply, signal) {
    const line = this.#session.study.line(ply);
    await pause(SETTLE_MS);
    await api.search(line, { kind: "analysis", lines: this.lineCount, endless: this.isEndless }, signal, (now) => {
      this.progress = furthest(this.progress, now);
      this.keep([[ply, now.lines[0]]]);
    });
  }

  /**
   * Takes a short look at each position of the main line that has no score.
   * @param {Study} study
   */
  async #fillGraph(study) {
    const search = new AbortController();
    this.#graphSearch = search;
    this.#graphed = study;
    try {
      const tried = new Set();
      const next = () => study.mainLine().find((ply) => !scoreOf(ply) && ply !== this.#session.ply && !tried.has(ply));
      for (let ply = next(); ply; ply = next()) {
        tried.add(ply);
        const { lines } = await api.search(study.line(ply), { kind: "graph" }, search.signal);
        this.keep([[ply, lines[0]]]);
      }
    } catch (problem) {
      showError(problem);
    }
    if (this.#graphSearch === search) this.#graphSearch = null;
  }
}
