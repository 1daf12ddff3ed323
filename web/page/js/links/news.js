// Joins a friend's link to the game as it is kept here. The two may have crossed, so either can have the later news.

/** @import { Conclusion, Ply, Study } from "../study.js" */
/** @import { Color } from "../types.js" */

const EARLIER = "That link is an earlier one. This is the game as it stands.";

/**
 * @param {Conclusion | undefined} conclusion
 * @param {Color} side
 */
function isResignationBy(conclusion, side) {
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
 * Takes from a link of no new moves the result that it may still bring.
 * @param {Study} study
 * @param {Study} news
 * @param {Color} friend
 */
function takeResult(study, news, friend) {
  const { conclusion } = news.root.end();
  const since = study.mainLine().slice(news.mainLine().length);
  if (since.length === 0 && news.result === study.result) return "";
  // A friend who has moved since has taken the resignation back.
  if (!conclusion || (since.length > 0 && (!isResignationBy(conclusion, friend) || haveMoveBy(since, friend)))) {
    return EARLIER;
  }
  if (study.result !== "*") {
    return `That link ends the game with “${news.ending || news.result}”, but here it was over already.`;
  }
  study.conclude(conclusion);
  return since.length > 0 ? "Your friend resigned before your last move arrived." : "";
}

/**
 * @param {Study} study
 * @param {Study} news
 * @param {Color} friend
 */
function takeMoves(study, news, friend) {
  const added = news.mainLine().slice(study.mainLine().length);
  const resignation = study.ending ? study.root.end().conclusion : undefined;
  const isTakenBack = isResignationBy(resignation, friend) && haveMoveBy(added, friend);
  const isOverByRules = news.result !== "*" && !news.ending;
  const stands = resignation && !isTakenBack && !isOverByRules;
  if (resignation) study.conclude(undefined);
  for (const { turn, san } of added) {
    const end = study.root.end();
    study.arrange(end, [end.add({ turn, san })]);
  }
  study.conclude(stands ? resignation : news.root.end().conclusion);
  if (!resignation) return "";
  if (isTakenBack) return "Your friend has taken back the resignation, and played on.";
  if (!stands) return "Your friend's move ended the game before your resignation arrived.";
  if (news.result === resignation.result) return "";
  if (news.ending) return `That link ends the game with “${news.ending}”, but here it was over already.`;
  return "Your friend moved before your resignation arrived. It stands: send the link that shows it.";
}

/**
 * @param {Study} study Its variations stay.
 * @param {Study} news One of the two main lines begins with all of the other.
 * @param {Color} friend
 * @returns {string} What the user must be told, if anything.
 */
export function takeNews(study, news, friend) {
  return (news.mainLine().length > study.mainLine().length ? takeMoves : takeResult)(study, news, friend);
}
