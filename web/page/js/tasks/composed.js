// A problem with a composer's stipulation, such as h#2. The solver judges each move, and says who moves next.

import { capitalised, setText } from "../dom.js";
import { pause } from "../outage.js";
import { cardActions, cardTitle, concludeSolved, MISTAKE_NAG, REPLY_MS } from "./problem-card.js";
import { judgeAttempt, solve } from "./prover.js";
import { addLine, taskSignal, updateTask } from "./task.js";

/** @import { Session } from "../session.js" */
/** @import { Task } from "../storage/keys.js" */
/** @import { Solutions } from "../types.js" */
/** @import { Action, TaskHandler } from "./task.js" */

const NULL_MOVE = "--";

/**
 * Goes back to the problem's position, and removes all moves. Only for use within an action.
 * @param {Session} session
 */
async function clearMoves(session) {
  await session.show(session.study.root);
  session.study.arrange(session.study.root, []);
  session.task &&= { ...session.task, at: [], tried: undefined };
}

/** @param {Solutions} solutions */
export function summaryOf({ verdict, remarks }) {
  return `${capitalised(verdict)}. ${remarks}`;
}

/**
 * Puts the solutions in the place of the user's tries. Only for use within an action.
 * @param {Session} session
 * @param {Solutions} solutions
 */
export async function addSolutions(session, solutions) {
  const { root } = session.study;
  await clearMoves(session);
  for (const line of solutions.lines) addLine(session, root, line);
  await session.show(root.children[0] ?? root);
  updateTask(session, "shown", summaryOf(solutions));
}

/**
 * @param {Session} session
 * @param {Task} task
 */
async function showSolutions(session, task) {
  const onProgress = (/** @type {string} */ words) => setText("task-remark", `${capitalised(words)}…`);
  const solutions = await solve(task.problem?.epd ?? "", taskSignal(), onProgress);
  await session.act(() => session.task === task && addSolutions(session, solutions));
}

/** @type {TaskHandler} */
export const composedHandler = {
  describe(session, task) {
    /** @type {Action} */
    const solutions = ["Show solutions", () => showSolutions(session, task), "Solving…"];
    const restart = () => session.act(() => clearMoves(session).then(() => updateTask(session, "open", "")));
    const actions = cardActions(session, task, solutions);
    if (task.stage === "right") actions.push(solutions);
    // A helper's move may be right, and still not lead to the solution that the user is after.
    if (task.at.length > 0 && (task.stage === "open" || task.stage === "wrong")) actions.push(["Start again", restart]);
    return { title: cardTitle(session), text: task.problem?.stipulation?.text ?? "", actions };
  },

  async judge(session, task, tried, signal) {
    const { kind, reply } = await judgeAttempt(task.problem?.epd ?? "", task.at, tried.turn, signal);
    const answer = reply && reply.turn !== NULL_MOVE ? `${capitalised(tried.side)} answers ${reply.san}` : "";
    if (answer) await pause(REPLY_MS);
    return async () => {
      const { study } = session;
      // This try replaces the earlier ones.
      study.arrange(tried.parent ?? study.root, [tried]);
      const [ply = tried] = addLine(session, tried, reply ? [reply] : []);
      await session.show(ply);
      if (kind === "solved") return concludeSolved(session, answer || `${tried.san} is right`);
      const verdict = {
        right: `${tried.san} is right`,
        unchecked: `${tried.san} could not be checked in time`,
        unknown: `${tried.san} could not be checked in time`,
        wrong: `${tried.san} does not solve it`,
        forbidden: `${tried.san} takes a piece that may not be captured`,
      }[kind];
      const remark = [verdict, answer].filter(Boolean).join(". ");
      if (kind === "right" || kind === "unchecked") {
        session.task &&= { ...session.task, at: study.line(ply).turns, tried: undefined };
        return updateTask(session, "open", `${remark}. Go on${answer ? "" : ` with ${capitalised(ply.side)}`}.`);
      }
      if (kind !== "unknown") tried.nags = [MISTAKE_NAG];
      updateTask(session, "wrong", `${remark}.`, kind === "unknown");
    };
  },
};
