// Lets one tab own a live game. Other tabs follow its moves and clocks until the user takes the game over there.

import { onClick } from "../dom.js";
import { pack, unpack } from "../saved.js";

/** @import { Session } from "../session.js" */
/** @import { SavedGame } from "./keys.js" */

/** The owner stores its game this often. That shows other tabs that it is open, and saves the clock from a crash. */
const HEARTBEAT_MS = 1000;

/** @param {SavedGame} game */
function movesOf({ record, ending }) {
  return JSON.stringify([record, ending]);
}

/** @param {Session} session */
async function followOwner(session) {
  const stored = session.autosave.fromOwner();
  if (!stored) return;
  if (movesOf(stored) !== movesOf(pack(session))) {
    const { flipped, analysing } = session;
    session.replaceState(await unpack({ ...stored, made: [], task: null, flipped, analysing }));
    await session.show(session.study.root.end());
  }
  session.match = stored.match ?? null;
  session.autosave.follow(stored);
}

/** @param {Session} session */
export function wireTabs(session) {
  session.beforeAction(() => followOwner(session));
  window.addEventListener("storage", () => session.autosave.fromOwner() && session.refresh());
  let hadOwner = true;
  setInterval(() => {
    if (session.isPlaying && !session.match?.friend) session.store();
    // An owner that crashes sends no event.
    const hasOwner = !session.isElsewhere || session.autosave.isBeingPlayed();
    if (hadOwner && !hasOwner) session.refresh();
    hadOwner = hasOwner;
  }, HEARTBEAT_MS);
  onClick("play-here", () =>
    session.act(async () => {
      await session.show(session.study.root.end());
      session.autosave.isFollowing = false;
    }),
  );
}
