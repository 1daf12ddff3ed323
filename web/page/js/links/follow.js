// Opens what the address's fragment carries. The game on the board is replaced only once all of it has been read.

import * as api from "../api.js";
import { openFromFile } from "../collections/collection.js";
import { ask } from "../dialogs/ask.js";
import { capitalised } from "../dom.js";
import { inform, messageOf, showError } from "../messages.js";
import { findRecent, newEntry } from "../storage/recent.js";
import { opposite, Study } from "../study.js";
import { decode } from "./format.js";
import { mergeLink } from "./merge.js";

/** @import { Session } from "../session.js" */
/** @import { SavedGame } from "../storage/keys.js" */
/** @import { Color, GameRecord } from "../types.js" */

const OWN_LINK = "This is the link that you sent. It opens the game from your friend's side.";

/**
 * Whether the main line of `record` begins with all that of `start`.
 * @param {GameRecord} record
 * @param {GameRecord} start
 */
function continues(record, start) {
  const textOf = (/** @type {GameRecord} */ game) => `${game.variant} ${game.fen} ${new Study(game).mainTurns()}`;
  return textOf(record).startsWith(textOf(start));
}

/**
 * Adds the friend's moves to the game as it is kept here, with its analysis.
 * @param {Session} session
 * @param {Study} received
 * @param {Color} friend
 * @param {string} otherwise What to say if the link needs no remark.
 * @param {Color} [drawOffer] The friend's side, if the link offers a draw.
 */
function catchUp(session, received, friend, otherwise, drawOffer) {
  return session.act(async () => {
    const { study, match } = session;
    const lead = received.mainLine().length - study.mainLine().length;
    const remark = mergeLink(study, received, friend) || otherwise;
    // The friend's move declines any offer, and an earlier link's offer has lapsed.
    const standing = lead > 0 ? drawOffer : (lead === 0 && drawOffer) || match?.drawOffer;
    session.match = match && { ...match, isPaused: false, drawOffer: standing };
    session.task = null;
    session.analysing = false;
    await session.show(study.root.end());
    if (remark) inform(remark);
  });
}

/**
 * @param {Session} session
 * @param {SavedGame} received
 * @param {{ id: string, side: Color }} receiver
 * @param {boolean} offersDraw
 */
async function openMatch(session, received, { id, side }, offersDraw) {
  const friend = { id, side: opposite(side) };
  const drawOffer = offersDraw ? friend.side : undefined;
  /** @type {(side: Color) => (game: Pick<SavedGame, "match">) => boolean} */
  const isAgainst = (other) => (game) => game.match?.friend?.id === id && game.match.friend.side === other;
  const { record, ending } = received;
  /** @param {SavedGame} game */
  const fits = (game) =>
    isAgainst(friend.side)(game) && (continues(record, game.record) || continues(game.record, record));
  // If two tabs answered differently, the friend's reply belongs to the answer that was sent.
  const kept = findRecent(fits) ?? findRecent(isAgainst(friend.side));
  // A game of no moves is not among the recent ones.
  const isOwn = isAgainst(side)(session) || findRecent(isAgainst(side)) !== undefined;
  // Two people who share a browser are asked only once.
  if (isOwn && !kept && !(await ask(OWN_LINK, "Keep my side", [`Play ${capitalised(side)} here`]))) return;
  if (kept && fits(kept)) {
    const remark = isOwn ? `This link was made in this browser. You now play ${capitalised(side)}.` : "";
    if (await session.open(kept)) await catchUp(session, new Study(record, ending), friend.side, remark, drawOffer);
  } else {
    const match = { engine: null, level: 0, friend, drawOffer };
    const isOpen = await session.open({
      record,
      ending,
      at: record.nodes.length - 1,
      match,
      flipped: side === "black",
    });
    if (isOpen && kept) showError("This link does not go on from the game as you had it. That is still under Load.");
  }
}

/**
 * @param {Session} session
 * @param {string} epd
 */
async function openProblem(session, epd) {
  const file = { bytes: new Blob([epd]), encoding: "utf-8", variant: "chess" };
  await openFromFile(session, { ...file, format: "epd" }, 0).catch((problem) => {
    throw new Error(`The problem in this link cannot be read: ${messageOf(problem)}`);
  });
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/**
 * @param {Session} session
 * @param {string} link Its address does not matter.
 */
export async function follow(session, link) {
  const fragment = link.slice(link.indexOf("#") + 1);
  const { pgn, at, flipped, ending, match, offersDraw, problem } = await decode(fragment);
  if (problem) return openProblem(session, problem);
  const file = { bytes: new Blob([pgn]), encoding: "utf-8", variant: "chess" };
  const { record } = await api.readFile({ ...file, format: "pgn" }, 0).catch((problem) => {
    throw new Error(`The game in this link cannot be read: ${messageOf(problem)}`);
  });
  // Later messages must appear on the page, and not in a dialog.
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  // A link counts its nodes as a study does, which is not the order of a PGN.
  const study = new Study(record, ending);
  if (match) return openMatch(session, { record: study.bareRecord(), ending }, match, offersDraw === true);
  const isLoaded = record.nodes.length > 0;
  await session.open({
    record: study.record(),
    ending,
    at,
    flipped,
    isLoaded,
    analysing: false,
    entry: newEntry(true),
  });
}

/** @param {Session} session */
export function followLinks(session) {
  async function attempt() {
    const { hash, pathname, search } = location;
    if (!hash) return;
    // A reload must not open it again, in place of what has been played since.
    history.replaceState(null, "", pathname + search);
    await follow(session, hash).catch(showError);
  }
  window.addEventListener("hashchange", attempt);
  return attempt();
}
