// Merges a friend's link into the stored game. Links can cross in the mail, so either may have the later moves.

/** @import { Conclusion, Ply, Study } from "../study.js" */
/** @import { Color } from "../types.js" */

const EARLIER = "That link is an earlier one. This is the game as it stands.";

/**
 * @param {Conclusion | undefined} conclusion
 * @param {Color} side
 */
export function isResignationBy(conclusion, side) {
  return Boolean(conclusion?.ending) && conclusion?.result === (side === "white" ? "0-1" : "1-0");
}

/**
 * @param {Ply[]} plies
 * @param {Color} side
 */
function haveMoveBy(plies, side) {
  return plies.some(({ parent }) => parent?.side === side);
}

/**
 * Merges a link that has no new moves, but may have a result.
 * @param {Study} study
 * @param {Study} received
 * @param {Color} friend
 */
function takeResult(study, received, friend) {
  const { conclusion } = received.root.end();
  const since = study.mainLine().slice(received.mainLine().length);
  if (since.length === 0 && received.result === study.result) return "";
  // A friend who has moved since has taken the resignation back.
  if (!conclusion || (since.length > 0 && (!isResignationBy(conclusion, friend) || haveMoveBy(since, friend)))) {
    return EARLIER;
  }
  if (study.result !== "*") {
    return `That link ends the game with “${received.ending || received.result}”, but here it was over already.`;
  }
  study.conclude(conclusion);
  return since.length > 0 ? "Your friend resigned before your last move arrived." : "";
}

/**
 * @param {Study} study
 * @param {Study} received
 * @param {Color} friend
 */
function takeMoves(study, received, friend) {
  const added = received.mainLine().slice(study.mainLine().length);
  const resignation = study.ending ? study.root.end().conclusion : undefined;
  const isTakenBack = isResignationBy(resignation, friend) && haveMoveBy(added, friend);
  const isOverByRules = received.result !== "*" && !received.ending;
  const stands = resignation && !isTakenBack && !isOverByRules;
  if (resignation) study.conclude(undefined);
  for (const { turn, san } of added) {
    const end = study.root.end();
    study.arrange(end, [end.add({ turn, san })]);
  }
  study.conclude(stands ? resignation : received.root.end().conclusion);
  if (!resignation) return "";
  if (isTakenBack) return "Your friend has taken back the resignation, and played on.";
  if (!stands) return "Your friend's move ended the game before your resignation arrived.";
  if (received.result === resignation.result) return "";
  if (received.ending) return `That link ends the game with “${received.ending}”, but here it was over already.`;
  return "Your friend moved before your resignation arrived. It stands: send the link that shows it.";
}

/**
 * @param {Study} study Its variations stay.
 * @param {Study} received One of the two main lines begins with all of the other.
 * @param {Color} friend
 * @returns {string} What the user must be told, if anything.
 */
export function mergeLink(study, received, friend) {
  return (received.mainLine().length > study.mainLine().length ? takeMoves : takeResult)(study, received, friend);
}
