// A second try at a mistake that the review found.

import * as api from "../api.js";
import { capitalised } from "../dom.js";
import { glyphOf } from "../panels/glyphs.js";
import { addLine, leave, plyOf, printedLine, undoTry, updateTask } from "./task.js";

/** @import { Session } from "../session.js" */
/** @import { Task } from "../storage/keys.js" */
/** @import { Color, Mistake } from "../types.js" */
/** @import { Action, TaskHandler } from "./task.js" */

/**
 * @param {Session} session
 * @param {Task} task
 */
function mistakeOf(session, task) {
  return session.mistakes.find(({ index }) => index === task.at.length);
}

/**
 * One side's mistakes, the worst first.
 * @param {Session} session
 * @param {Color} side
 */
export function mistakesBy({ study, mistakes }, side) {
  const lossOf = (/** @type {Mistake} */ { score, betterScore }) => Math.abs(betterScore.share - score.share);
  const plies = study.mainLine();
  return mistakes.filter(({ index }) => plies[index]?.side === side).sort((a, b) => lossOf(b) - lossOf(a));
}

/**
 * Only for use within an action.
 * @param {Session} session
 * @param {Mistake} mistake
 */
async function showBetter(session, { index, better, betterScore }) {
  const from = session.study.mainLine()[index] ?? session.study.root;
  await session.show(addLine(session, from, better)[0] ?? from);
  updateTask(session, "shown", `Better was ${printedLine(from, better)} (${betterScore.text}).`);
}

/**
 * @param {Session} session
 * @param {Mistake} mistake
 * @param {"open" | "shown"} stage
 */
export function beginRetry(session, mistake, stage) {
  return session.act(async () => {
    const ply = session.study.mainLine()[mistake.index];
    if (!ply) return;
    await session.show(ply);
    session.match &&= { ...session.match, isPaused: true };
    session.analysing = false;
    session.task = { kind: "retry", at: session.study.line(ply).turns, stage: "open", remark: "" };
    if (stage === "shown") await showBetter(session, mistake);
  });
}

/**
 * @param {Session} session
 * @param {Task} task
 * @param {Mistake} mistake
 * @returns {Action[]}
 */
function actionsOf(session, task, mistake) {
  if (task.stage === "judging") return [];
  if (task.stage === "open" || task.stage === "wrong") {
    return [["Show the better move", () => session.act(() => showBetter(session, mistake))]];
  }
  const own = mistakesBy(session, plyOf(session, task).side);
  const next = own[own.indexOf(mistake) + 1];
  /** @type {Action} */
  const back = ["Back to the review", () => leave(session)];
  return next ? [["Next mistake", () => beginRetry(session, next, "open")], back] : [back];
}

/** @type {TaskHandler} */
export const retryHandler = {
  describe(session, task) {
    const [mistake, ply] = [mistakeOf(session, task), plyOf(session, task)];
    if (!mistake) return { title: "Review", text: "The game has changed since its review.", actions: [] };
    const played = `${printedLine(ply, ply.children.slice(0, 1))}${glyphOf(mistake.nag)}`;
    const text = `${capitalised(ply.side)} played ${played} (${mistake.score.text}). Find a better move.`;
    return { title: capitalised(mistake.name), text, actions: actionsOf(session, task, mistake) };
  },

  async judge(session, task, tried, signal) {
    const [mistake, from] = [mistakeOf(session, task), plyOf(session, task)];
    if (!mistake) throw new Error("The game has changed since its review.");
    const [best] = mistake.better;
    if (tried.turn === best?.turn) return () => updateTask(session, "right", `Yes: ${tried.san} is the best move.`);
    let remark = "That is what was played.";
    if (tried !== from.children[0]) {
      const goal = /** @type {const} */ ({ kind: "review", first: task.at.length });
      const { review } = await api.search(session.study.line(tried), goal, signal);
      const [again] = review?.mistakes ?? [];
      const score = review?.scores.find(({ index }) => index > task.at.length)?.score.text;
      if (!again)
        return () => updateTask(session, "right", `${tried.san} is good too (${score}). The best is ${best?.san}.`);
      const answer = again.reply ? ` ${capitalised(tried.side)} answers ${again.reply}.` : "";
      remark = `${tried.san} is not good enough (${score}).${answer}`;
    }
    return async () => {
      await undoTry(session, task);
      updateTask(session, "wrong", `${remark} Try another.`);
    };
  },
};
