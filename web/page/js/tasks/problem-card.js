// What the cards of all problems share: the title, the buttons, and the tick for a solution.

import { currentIndex, neighbourOpener, openCollection, problemGame } from "../collections/collection.js";
import { markSolved } from "../collections/solved.js";
import { capitalised } from "../dom.js";
import { leave, undoTry, updateTask } from "./task.js";

/** @import { Session } from "../session.js" */
/** @import { Task } from "../storage/keys.js" */
/** @import { Action } from "./task.js" */

/** How long the user sees their own move before the reply. */
export const REPLY_MS = 400;
export const MISTAKE_NAG = 2;

/** @param {Session} session */
export function cardTitle(session) {
  const [collection, index] = [openCollection(), currentIndex(session)];
  const grade = collection?.isPuzzles && collection.items[index]?.comment;
  return `${grade ? `${capitalised(grade)} puzzle ${index + 1}` : "Problem"} · ${session.game.title}`;
}

/**
 * What opens the problem that follows in its collection, or among the examples.
 * @param {Session} session
 * @param {Task} task
 */
function nextOpener(session, task) {
  if (currentIndex(session) >= 0) return neighbourOpener(session, 1, openCollection()?.isPuzzles);
  if (session.autosave.entry.origin || !task.problem?.id) return null;
  const { examples } = session.catalogue;
  const here = examples.findIndex(({ problem }) => problem?.id === task.problem?.id);
  const { record, problem } = (here >= 0 && examples[here + 1]) || {};
  return record && problem ? () => session.open(problemGame(record, problem)) : null;
}

/**
 * @param {Session} session
 * @param {Task} task
 * @param {Action} showSolution
 * @returns {Action[]}
 */
export function cardActions(session, task, showSolution) {
  const openNext = nextOpener(session, task);
  /** @type {Action[]} */
  const onward = openNext ? [["Next problem", openNext]] : [];
  const tryAgain = () => session.act(() => undoTry(session, task).then(() => updateTask(session, "open", "")));
  const analyse = () => leave(session).then(() => session.set({ analysing: true }));
  if (task.stage === "judging") return [];
  if (task.stage === "open") return [showSolution, ...onward];
  if (task.stage === "wrong") return [["Try again", tryAgain], showSolution, ...onward];
  return [...onward, ["Analyse", analyse]];
}

/**
 * Only for use within an action.
 * @param {Session} session
 * @param {string} remark
 */
export function concludeSolved(session, remark) {
  if (session.task?.problem?.id) markSolved([session.task.problem.id]);
  updateTask(session, "right", `Solved. ${remark}.`);
}
