// Finds the mistakes of the main line, by the winning chances that each move gave away.

import * as api from "./api.js";

/** @import { Analyst } from "./analyst.js" */
/** @import { Session } from "./session.js" */
/** @import { Fault } from "./storage/keys.js" */
/** @import { Ply } from "./study.js" */
/** @import { BestLine, Color, Line, Score } from "./types.js" */

const BETTER_PLIES = 5;

/**
 * The points that a side can expect.
 * @param {Color} side
 * @param {Score} score
 */
export function shareOf(side, { share }) {
  return side === "white" ? share : 1 - share;
}

/**
 * @param {Session} session
 * @param {number} loss
 */
export function judgementOf({ catalogue }, loss) {
  return catalogue.judgements.find(({ leastLoss }) => loss >= leastLoss);
}

/**
 * @param {Line} line
 * @param {AbortSignal} signal
 * @returns {Promise<BestLine | undefined>}
 */
export async function verdictOn(line, signal) {
  return (await api.search(line, { kind: "verdict" }, signal)).lines[0];
}

/**
 * The mistakes of the main line, once it has been reviewed and for as long as it stays the same.
 * @param {Session} session
 */
export function faultsOf({ review, study }) {
  return review?.turns === study.mainTurns() ? (review.faults ?? []) : [];
}

/**
 * Takes a longer look at a move. Before it is blamed, its rival gets the same search from the same ply.
 * @param {Session} session
 * @param {Ply} from
 * @param {Ply} played
 * @param {AbortSignal} signal
 * @returns {Promise<Omit<Fault, "index"> | undefined>}
 */
async function examine(session, from, played, signal) {
  const line = session.study.line(from);
  const [best] = (await verdictOn(line, signal))?.turns ?? [];
  if (!best || best.turn === played.turn) return;
  const after = await verdictOn(session.study.line(played), signal);
  const rival = await verdictOn({ ...line, turns: [...line.turns, best.turn] }, signal);
  if (!after || !rival) return;
  const judgement = judgementOf(session, shareOf(from.side, rival.score) - shareOf(from.side, after.score));
  const better = [best, ...rival.turns].slice(0, BETTER_PLIES);
  return (
    judgement && { name: judgement.name, nag: judgement.nag, better, score: after.score, betterScore: rival.score }
  );
}

/**
 * Glances at every position, from the last so that the engine remembers what is to come, and examines each drop.
 * @param {Session} session
 * @param {Analyst} analyst
 * @param {AbortSignal} signal
 * @param {(share: number) => void} onProgress
 * @returns {Promise<Fault[]>}
 */
export async function findFaults(session, analyst, signal, onProgress) {
  const { study } = session;
  const plies = study.mainLine();
  const faults = [];
  /** @type {Score | undefined} */
  let later;
  for (const [index, ply] of [...plies.entries()].reverse()) {
    const progress = await api.search(study.line(ply), { kind: "glance" }, signal);
    analyst.keep(ply, progress);
    const [played, score] = [plies[index + 1], progress.lines[0]?.score];
    // A short search often sees only a part of the damage.
    const loss = score && later ? 2 * (shareOf(ply.side, score) - shareOf(ply.side, later)) : 0;
    const isSuspect = played && played.turn !== "--" && judgementOf(session, loss);
    const fault = isSuspect ? await examine(session, ply, played, signal) : undefined;
    if (fault) faults.unshift({ index, ...fault });
    later = fault?.betterScore ?? score;
    onProgress(1 - index / plies.length);
  }
  return faults;
}
