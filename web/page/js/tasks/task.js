// What lessons, problems and second tries have in common.

import { moveNumber } from "../study.js";

/** @import { Session } from "../session.js" */
/** @import { Task } from "../storage/keys.js" */
/** @import { Ply } from "../study.js" */
/** @import { NamedTurn } from "../types.js" */

/** @typedef {[string, () => unknown, string?]} Action A button's label, what it does, and its label meanwhile. */

/**
 * @typedef {object} TaskHandler
 * @property {(session: Session, task: Task) => { title: string, text: string, actions: Action[] }} describe
 * @property {(session: Session, task: Task, tried: Ply, signal: AbortSignal) => Promise<() => unknown>} judge
 *   Takes its time and changes nothing. What it returns is then run as an action.
 */

let lifetime = new AbortController();

/** Aborts at the task's next change, so that no work goes on for a card that is gone. */
export function taskSignal() {
  return lifetime.signal;
}

export function abortTaskWork() {
  lifetime.abort();
  lifetime = new AbortController();
}

/**
 * Only for use within an action.
 * @param {Session} session
 * @param {Task["stage"]} stage
 * @param {string} remark
 */
export function updateTask(session, stage, remark, isInDoubt = false) {
  session.task &&= { ...session.task, stage, remark, isInDoubt };
}

/**
 * The ply at which the task is set.
 * @param {Session} session
 * @param {Task} task
 */
export function plyOf({ study }, task) {
  return study.find(task.at) ?? study.root;
}

/**
 * Goes back to the task's position, and removes the last try unless the game had that move before.
 * @param {Session} session
 * @param {Task} task
 */
export async function undoTry(session, task) {
  const ply = plyOf(session, task);
  await session.show(ply);
  const others = ply.children.filter(({ turn }) => turn !== task.tried);
  if (!task.isTryKept && others.length < ply.children.length) session.study.arrange(ply, others);
  session.task &&= { ...session.task, tried: undefined };
}

/** @param {Session} session */
export function leave(session) {
  return session.act(() => {
    session.task = null;
  });
}

/**
 * `12… Nf6 13. e4`.
 * @param {Ply} from
 * @param {Pick<NamedTurn, "san">[]} turns
 */
export function printedLine(from, turns) {
  const printed = turns.map(({ san }, index) => {
    const count = from.count + index + 1;
    return index === 0 || count % 2 === 1 ? `${moveNumber(count)}\u00a0${san}` : san;
  });
  return printed.join(" ");
}

/**
 * Adds a line to the game, within an action. Its positions are fetched only when they are shown.
 * @param {Session} session
 * @param {Ply} from
 * @param {NamedTurn[]} turns
 * @returns {Ply[]}
 */
export function addLine({ study }, from, turns) {
  let ply = from;
  return turns.map((named) => {
    ply = study.childOf(ply, named);
    return ply;
  });
}
