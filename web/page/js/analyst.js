// Runs the searches behind the best lines and the graph.

import * as api from "./api.js";
import { complain } from "./messages.js";
import { prefer, preferences } from "./storage/keys.js";
import { pause } from "./trouble.js";

/** @import { Session } from "./session.js" */
/** @import { Ply, Study } from "./study.js" */
/** @import { Progress } from "./types.js" */

const DEFAULT_LINES = 3;
/** While the user runs through a game, positions are passed too fast to be worth a search. */
const SETTLE_MS = 40;

/**
 * A search that has begun again shows nothing of its own until it is as deep as the last, or has more lines.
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
  #survey = null;
  /** @type {Study | null} */
  #surveyed = null;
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
   * Gives a ply the score of a search, unless it has one from a deeper.
   * @param {Ply} ply
   * @param {Progress} progress
   */
  keep(ply, { lines: [best] }) {
    if (best && best.depth >= (ply.score?.depth ?? 0)) ply.score = { ...best.score, depth: best.depth };
    this.#notify();
  }

  #notify() {
    for (const listener of this.#listeners) listener();
  }

  #follow() {
    const { analysing, ply, made, view, study } = this.#session;
    const subject = analysing && made.length === 0 && !view.outcome ? ply : null;
    if (!analysing || study !== this.#surveyed) {
      this.#survey?.abort();
      this.#survey = null;
    }
    if (analysing && !this.#survey) this.#fillGraph(study);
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
    if (this.#subject) this.#analyse(this.#subject, this.#search.signal).catch(complain);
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
      this.keep(ply, now);
    });
  }

  /**
   * Takes a short look at each position of the main line that has no score.
   * @param {Study} study
   */
  async #fillGraph(study) {
    const survey = new AbortController();
    this.#survey = survey;
    this.#surveyed = study;
    try {
      const tried = new Set();
      const next = () => study.mainLine().find((ply) => !scoreOf(ply) && ply !== this.#session.ply && !tried.has(ply));
      for (let ply = next(); ply; ply = next()) {
        tried.add(ply);
        this.keep(ply, await api.search(study.line(ply), { kind: "glance" }, survey.signal));
      }
    } catch (problem) {
      complain(problem);
    }
    if (this.#survey === survey) this.#survey = null;
  }
}
