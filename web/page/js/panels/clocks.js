// Runs the clocks of a match, shows them, and ends the game when one runs out.

import { printedTime, stamp, stampedTime, timeLeft } from "../clock.js";
import { capitalised, part, setText } from "../dom.js";
import { outage } from "../outage.js";
import { sound } from "../sounds.js";
import { opposite } from "../study.js";

/** @import { Session } from "../session.js" */
/** @import { Clock } from "../storage/keys.js" */
/** @import { Ply } from "../study.js" */

const TICK_MS = 100;
const LOW_MS = 20_000;
/** If two ticks are further apart, the browser has put the tab to sleep. A hidden tab still ticks once a second. */
const ASLEEP_MS = 1500;

/**
 * The clocks start with the first move.
 * @param {Ply} end
 */
function haveStarted(end) {
  return stampedTime(end, opposite(end.side)) !== undefined;
}

/**
 * Ends the game if the side to move has no time left. Only for use within an action.
 * @param {Session} session
 */
async function callFlag(session) {
  const { study, match } = session;
  const end = study.root.end();
  if (!session.isPlaying || session.isElsewhere || !match?.clock || timeLeft(study, match.clock, end.side) > 0) return;
  await session.show(end);
  const [result, side] = [session.view.resultOnTime, capitalised(end.side)];
  const ending = result === "1/2-1/2" ? `Draw: ${side}'s time is up against a lone king` : `${side} loses on time`;
  study.conclude({ result, ending });
}

/** @param {Session} session */
export function wireClocks(session) {
  /** @type {Clock | undefined} */
  let running;
  let lastTick = performance.now();
  let timer = 0;
  const lastLeft = { white: 0, black: 0 };
  let last = { study: session.study, end: session.study.root.end() };

  function charge() {
    const now = performance.now();
    const gap = now - lastTick;
    lastTick = now;
    if (!running || session.isChecking) return;
    // The engine cannot move while its tab sleeps. A person's time runs on, as it would at any board.
    const isEngines = session.match?.engine === last.end.side;
    running.spent += isEngines && gap > ASLEEP_MS ? TICK_MS : gap;
  }

  function tick() {
    charge();
    clearTimeout(timer);
    const { study, match } = session;
    if (!match?.clock) return;
    const mover = study.root.end().side;
    for (const side of /** @type {const} */ (["white", "black"])) {
      const left = timeLeft(study, match.clock, side);
      setText(`${side}-time`, printedTime(left));
      part(`${side}-clock`).classList.toggle("running", running !== undefined && side === mover);
      part(`${side}-clock`).classList.toggle("low", left < LOW_MS);
      if (running && side === mover && side !== match.engine && left < LOW_MS && lastLeft[side] >= LOW_MS) {
        sound("lowTime");
      }
      lastLeft[side] = left;
    }
    if (!running) return;
    if (timeLeft(study, running, mover) > 0) timer = window.setTimeout(tick, TICK_MS);
    else session.refresh();
  }

  // A move that comes between two ticks, or while timers are throttled, must not beat the flag.
  session.beforeAction(() => {
    charge();
    return running && callFlag(session);
  });
  // The clock stands still while the browser keeps the page in its back/forward cache.
  window.addEventListener("pagehide", charge);
  window.addEventListener("pageshow", () => {
    lastTick = performance.now();
  });

  document.addEventListener("visibilitychange", tick);

  session.onMove((ply) => {
    const { clock } = session.match ?? {};
    if (!clock || !session.isInMatch || !ply.parent) return;
    lastTick = performance.now();
    const before = stampedTime(ply.parent, ply.parent.side) ?? clock.start;
    stamp(ply, haveStarted(ply.parent) ? Math.max(before - clock.spent, 0) + clock.increment : before);
    clock.spent = 0;
    last.end = ply;
  });

  session.watch(() => {
    charge();
    const { study, match } = session;
    const end = study.root.end();
    if (match?.clock && study === last.study && end !== last.end) match.clock.spent = 0;
    last = { study, end };
    // Nobody's time runs while no move can be made.
    running = session.isPlaying && !session.isElsewhere && haveStarted(end) && !outage() ? match?.clock : undefined;
    part("clocks").hidden = !match?.clock || !session.isInMatch;
    for (const side of ["White", "Black"]) setText(`${side.toLowerCase()}-name`, study.tag(side) || side);
    tick();
  });
}
