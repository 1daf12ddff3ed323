// A second try at a mistake that the review found.

import { capitalised } from "../dom.js";
import { glyphOf } from "../panels/glyphs.js";
import { faultsOf, judgementOf, shareOf, verdictOn } from "../review.js";
import { addLine, amend, leave, plyOf, printedLine, undoTry } from "./task.js";

/** @import { Session } from "../session.js" */
/** @import { Fault, Task } from "../storage/keys.js" */
/** @import { Action, Coach } from "./task.js" */

/**
 * @param {Session} session
 * @param {Task} task
 */
function faultOf(session, task) {
  return faultsOf(session).find(({ index }) => index === task.at.length);
}

/**
 * Only for use within an action.
 * @param {Session} session
 * @param {Fault} fault
 */
async function showBetter(session, { index, better, betterScore }) {
  const from = session.study.mainLine()[index] ?? session.study.root;
  await session.show(addLine(session, from, better)[0] ?? from);
  amend(session, "shown", `Better was ${printedLine(from, better)} (${betterScore.text}).`);
}

/**
 * @param {Session} session
 * @param {Fault} fault
 * @param {"open" | "shown"} stage
 */
export function beginRetry(session, fault, stage) {
  return session.act(async () => {
    const ply = session.study.mainLine()[fault.index];
    if (!ply) return;
    await session.show(ply);
    session.match &&= { ...session.match, isPaused: true };
    session.analysing = false;
    session.task = { kind: "retry", at: session.study.line(ply).turns, stage: "open", remark: "" };
    if (stage === "shown") await showBetter(session, fault);
  });
}

/**
 * @param {Session} session
 * @param {Task} task
 * @param {Fault} fault
 * @returns {Action[]}
 */
function actionsOf(session, task, fault) {
  if (task.stage === "judging") return [];
  if (task.stage === "open" || task.stage === "wrong") {
    return [["Show the better move", () => session.act(() => showBetter(session, fault))]];
  }
  const next = faultsOf(session).find(({ index }) => index > fault.index && (index - fault.index) % 2 === 0);
  /** @type {Action} */
  const back = ["Back to the review", () => leave(session)];
  return next ? [["Next mistake", () => beginRetry(session, next, "open")], back] : [back];
}

/** @type {Coach} */
export const retryCoach = {
  describe(session, task) {
    const [fault, ply] = [faultOf(session, task), plyOf(session, task)];
    if (!fault) return { title: "Review", text: "The game has changed since its review.", actions: [] };
    const played = `${printedLine(ply, ply.children.slice(0, 1))}${glyphOf(fault.nag)}`;
    const text = `${capitalised(ply.side)} played ${played} (${fault.score.text}). Find a better move.`;
    return { title: capitalised(fault.name), text, actions: actionsOf(session, task, fault) };
  },

  async judge(session, task, tried, signal) {
    const [fault, from] = [faultOf(session, task), plyOf(session, task)];
    if (!fault) throw new Error("The game has changed since its review.");
    const [best] = fault.better;
    if (tried.turn === best?.turn) return () => amend(session, "right", `Yes: ${tried.san} is the best move.`);
    const line = tried === from.children[0] ? undefined : await verdictOn(session.study.line(tried), signal);
    if (line && !judgementOf(session, shareOf(from.side, fault.betterScore) - shareOf(from.side, line.score))) {
      return () => amend(session, "right", `${tried.san} is good too (${line.score.text}). The best is ${best?.san}.`);
    }
    const answer = line?.turns[0] ? ` ${capitalised(tried.side)} answers ${line.turns[0].san}.` : "";
    const remark = line ? `${tried.san} is not good enough (${line.score.text}).${answer}` : "That is what was played.";
    return async () => {
      await undoTry(session, task);
      amend(session, "wrong", `${remark} Try another.`);
    };
  },
};
