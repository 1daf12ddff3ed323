// Has the engine move whenever it is its turn in a match.

import * as api from "./api.js";
import { timeLeft } from "./clock.js";
import { showError } from "./messages.js";
import { beforeRetry, pause } from "./outage.js";

/** @import { Session } from "./session.js" */
/** @import { Match } from "./storage/keys.js" */
/** @import { Ply } from "./study.js" */

/** However fast the engine is, the user gets this long to see their own move, or its effect. */
const PAUSE_MS = { quiet: 250, effect: 900 };
/** But the engine spends no more of its clock than this on the pause. */
const PAUSE_SHARE = 0.01;

/** @param {Session} session */
export function runOpponent(session) {
  /** @type {Ply | null} */
  let thinkingAt = null;
  let thinking = new AbortController();

  /**
   * @param {Ply} ply
   * @param {Match} match
   * @param {AbortSignal} signal
   */
  async function think(ply, { level, clock, isWithoutBook }, signal) {
    const remaining = clock ? Math.max(Math.round(timeLeft(session.study, clock, ply.side)), 0) : Infinity;
    const delay = ply.view?.last?.effects.length ? PAUSE_MS.effect : PAUSE_MS.quiet;
    const shown = pause(Math.min(delay, PAUSE_SHARE * remaining));
    const time = clock && { remaining, increment: clock.increment };
    const [bookSeed] = isWithoutBook ? [] : crypto.getRandomValues(new Uint32Array(1));
    const { best } = await api.search(session.study.line(ply), { kind: "play", level, clock: time, bookSeed }, signal);
    // A hidden tab's timers are slow, and nobody is watching.
    if (!document.hidden) await shown;
    while (best && !signal.aborted && !(await session.reply(ply, best))) await beforeRetry();
  }

  session.watch(() => {
    const end = session.study.root.end();
    const due = session.isPlaying && !session.isElsewhere && session.match?.engine === end.side ? end : null;
    if (due === thinkingAt) return;
    thinking.abort();
    thinking = new AbortController();
    thinkingAt = due;
    if (!due || !session.match) return;
    think(due, session.match, thinking.signal).catch(showError);
  });
}
