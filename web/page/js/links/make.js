// Links to the position, to the game, and to the friend whose move it is.

import * as api from "../api.js";
import { encode } from "./format.js";

/** @import { Session } from "../session.js" */
/** @import { GameRecord } from "../types.js" */
/** @import { LinkData } from "./format.js" */

/** Shown with links from `dilaram serve`, whose address does not work on another computer. */
export const LOCAL_NOTICE = ["127.0.0.1", "localhost"].includes(location.hostname)
  ? "This address works only on this computer. Elsewhere, paste the link under Load."
  : "";

/** The tags that PGN demands even when they say nothing. */
const EMPTY_TAGS = /^\[(Event|Site|Date|Round|White|Black) "[?.]+"\]\n/gm;

/**
 * @param {GameRecord} record
 * @param {Omit<LinkData, "pgn">} rest
 */
async function linkTo(record, rest) {
  const text = await api.writePgn(record);
  const movesStart = text.indexOf("\n\n") + 1;
  const pgn = text.slice(0, movesStart).replaceAll(EMPTY_TAGS, "") + text.slice(movesStart);
  const address = new URL(location.href);
  address.hash = await encode({ pgn, ...rest });
  return address.href;
}

/** @param {Session} session */
export async function positionLink({ study, view, flipped }) {
  return linkTo(await api.begin(study.variant, view.fen), { flipped });
}

/** @param {Session} session */
export function gameLink({ study, ply, flipped }) {
  return linkTo(study.record(), { at: study.plies().indexOf(ply), flipped, ending: study.ending });
}

/**
 * The receiver gets the problem to solve, and none of the sender's tries.
 * @param {Session} session
 */
export function problemLink({ study, task }) {
  return linkTo(study.recordTo(study.root), { problem: task?.problem?.epd });
}

/**
 * The friend gets the moves, and none of the sender's analysis.
 * @param {Session} session
 */
export function moveLink({ study, match }) {
  if (!match?.friend) throw new Error("This game is not played by link.");
  const offersDraw = (match.drawOffer && match.drawOffer !== match.friend.side) || undefined;
  return linkTo(study.bareRecord(), { ending: study.ending, match: match.friend, offersDraw });
}
