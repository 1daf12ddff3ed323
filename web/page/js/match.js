// Beginning a match, and what its players can do besides moving.

import { capitalised } from "./dom.js";
import { cut } from "./edits.js";
import { inform } from "./messages.js";
import { newId } from "./storage/recent.js";
import { opposite } from "./study.js";

/** @import { Session } from "./session.js" */
/** @import { Match, SavedGame } from "./storage/keys.js" */
/** @import { GameRecord } from "./types.js" */

/**
 * A game to be played on from the end of `record`, which has no variations.
 * @param {GameRecord} record
 * @param {Match} match
 * @returns {SavedGame}
 */
export function matchFrom(record, match) {
  const today = new Date();
  const date = [today.getFullYear(), today.getMonth() + 1, today.getDate()].map((n) => `${n}`.padStart(2, "0"));
  /** @type {[string, string][]} */
  const tags = [["Date", date.join(".")]];
  for (const color of match.engine ? ["white", "black"] : []) {
    tags.push([capitalised(color), color === match.engine ? `Dilaram, level ${match.level}` : "You"]);
  }
  const { clock, engine, friend, level, isWithoutBook } = match;
  if (clock) tags.push(["TimeControl", `${clock.start / 1000}+${clock.increment / 1000}`]);
  const anew = { clock: clock && { ...clock, spent: 0 }, friend: friend && { ...friend, id: newId() } };
  const fresh = { engine, level, isWithoutBook, opening: record.nodes.length, ...anew };
  const flipped = (engine ?? friend?.side) === "white";
  return { record: { ...record, tags }, at: record.nodes.length - 1, match: fresh, flipped };
}

/**
 * Plays again from the same position, with the colours changed.
 * @param {Session} session
 */
export function rematch(session) {
  const { match, study } = session;
  if (!match) return;
  const record = study.recordTo(study.mainLine()[match.opening ?? 0] ?? study.root);
  const friend = match.friend && { ...match.friend, side: opposite(match.friend.side) };
  return session.open(matchFrom(record, { ...match, engine: match.engine && opposite(match.engine), friend }));
}

/**
 * The last ply that a person at this screen made. A friend's reply to it cannot be taken back.
 * @param {Session} session
 */
export function lastOwnPly({ study, match, opponent }) {
  const plies = study.root
    .end()
    .path()
    .slice(match?.friend ? -1 : 0);
  return plies.findLast((ply) => ply.parent?.side !== opponent);
}

/** @param {Session} session */
export function canTakeBack(session) {
  return session.made.length > 0 || session.study.ending !== "" || lastOwnPly(session) !== undefined;
}

/**
 * Takes back the last thing that a person did: a turn under way, a resignation, an agreed draw, or a move.
 * @param {Session} session
 */
export function takeBack(session) {
  return session.act(async () => {
    if (!session.isInMatch) return;
    if (session.made.length > 0) return session.show(session.ply);
    if (session.study.ending) return playOn(session);
    const parent = lastOwnPly(session)?.parent;
    if (!parent) return;
    session.match &&= { ...session.match, drawOffer: undefined };
    const hasVariations = [parent, ...parent.descendants()].some(({ children }) => children.length > 1);
    if ((await cut(session, parent, parent.children)) && hasVariations) {
      inform("That move had variations. The game as it was is under Load.");
    }
  });
}

/** @param {Session} session */
export function resign(session) {
  return session.act(async () => {
    if (!session.isPlaying) return;
    const end = session.study.root.end();
    const winner = session.opponent ?? opposite(end.side);
    const loser = opposite(winner);
    await session.show(end);
    session.study.conclude({ result: winner === "white" ? "1-0" : "0-1", ending: `${capitalised(loser)} resigns` });
  });
}

/** @param {Session} session */
export function pauseMatch(session) {
  return session.act(() => {
    session.match &&= { ...session.match, isPaused: true };
    session.analysing = true;
  });
}

/** @param {Session} session */
export function canResume({ match, study, task }) {
  return match?.isPaused === true && !task && !study.root.end().view?.outcome;
}

/** @param {Session} session */
export function resumeMatch(session) {
  return session.act(async () => {
    if (!canResume(session)) return;
    await playOn(session);
    session.analysing = false;
  });
}

/**
 * Goes on from the main line's end, even if a player had resigned there.
 * @param {Session} session
 */
async function playOn(session) {
  const { study } = session;
  await session.show(study.root.end());
  session.match &&= { ...session.match, isPaused: false, drawOffer: undefined };
  // The turn on which a flag fell begins again.
  if (session.match?.clock && study.ending) session.match.clock.spent = 0;
  study.conclude(undefined);
  study.edits = [];
}
