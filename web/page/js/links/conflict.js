// Warns when a game by link has been answered differently in another tab.

import { warn } from "../messages.js";
import { storedGames } from "../storage/recent.js";
import { moveNumber, opposite, Study } from "../study.js";
import { isResignationBy } from "./merge.js";

/** @import { Session } from "../session.js" */
/** @import { Color } from "../types.js" */

/**
 * How `side` answered the moves `turns`, in words. It is empty if the game has no answer there.
 * @param {Study} study
 * @param {string[]} turns
 * @param {Color} side
 */
function answerTo(study, turns, side) {
  const from = study.mainLine()[turns.length];
  if (!from || study.line(from).turns.join(" ") !== turns.join(" ")) return "";
  const [move] = from.children;
  if (move) return `${moveNumber(move.count)} ${move.san}`;
  return isResignationBy(from.conclusion, side) ? "a resignation" : "";
}

/** @param {Session} session */
function conflictIn({ study, match, isInMatch }) {
  const friend = match?.friend;
  const from = study.mainLine().findLast(({ side }) => side !== friend?.side);
  if (!friend || !isInMatch || !from) return "";
  const [{ turns }, side] = [study.line(from), opposite(friend.side)];
  const own = answerTo(study, turns, side);
  const other = storedGames()
    .filter((game) => game.match?.friend?.id === friend.id && game.match.friend.side === friend.side)
    .map(({ record, ending }) => answerTo(new Study(record, ending), turns, side))
    .find((answer) => answer && answer !== own);
  if (!other) return "";
  const advice = own ? "Send only one of the two links." : "That game is under Load.";
  return `You have already answered with ${other} in another tab or copy of this game. ${advice}`;
}

/** @param {Session} session */
export function warnOfConflicts(session) {
  const check = () => warn("link", conflictIn(session));
  session.watch(check);
  window.addEventListener("storage", check);
}
