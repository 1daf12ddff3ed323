// Reshaping the tree of moves, and undoing that.

import { isStamp } from "./clock.js";
import { viewOf } from "./saved.js";

/** @import { Session } from "./session.js" */
/** @import { Ply } from "./study.js" */

/**
 * Whether these plies and those after them are more than a move and its reply.
 * @param {Ply[]} siblings
 */
function areWorthKeeping(siblings) {
  const plies = siblings.flatMap((ply) => [ply, ...ply.descendants()]);
  const isAnnotated = (/** @type {Ply} */ { nags, before, after, conclusion }) =>
    nags.length + before.length > 0 || !after.every(isStamp) || conclusion !== undefined;
  return plies.length > 2 || siblings.length > 1 || plies.some(isAnnotated);
}

/**
 * Removes plies and all that follows them, within an action.
 * @param {Session} session
 * @param {Ply} parent
 * @param {Ply[]} children
 * @returns {Promise<boolean>} Whether the game as it was stays among the recent ones.
 */
export async function cut(session, parent, children) {
  const { study, autosave } = session;
  const others = parent.children.filter((child) => !children.includes(child));
  // The main line's new end may have ended the game.
  if (others[0]) await viewOf(study, others[0].end());
  await session.show(parent);
  const isKept = areWorthKeeping(children);
  if (isKept) {
    session.store();
    autosave.branch();
  }
  study.arrange(parent, others);
  return isKept && autosave.isSafe;
}

/** @param {Session} session */
export function deleteFromHere(session) {
  return session.act(async () => {
    const { ply, study, made } = session;
    if (made.length > 0) return session.show(ply);
    if (!ply.parent) return;
    const forks = new Map([[ply.parent, ply.parent.children]]);
    await cut(session, ply.parent, [ply]);
    study.edits.push({ ply, forks });
  });
}

/** @param {Session} session */
export function makeMain(session) {
  return session.act(async () => {
    const { ply, study } = session;
    await viewOf(study, ply.end());
    const forks = new Map();
    for (const step of ply.path()) {
      if (!step.parent || step.parent.children[0] === step) continue;
      forks.set(step.parent, step.parent.children);
      study.arrange(step.parent, [step, ...step.parent.children.filter((other) => other !== step)]);
    }
    if (forks.size > 0) study.edits.push({ ply, forks });
  });
}

/**
 * Undoes the last edit. Moves that were added since then stay, as variations if need be.
 * @param {Session} session
 */
export function undoEdit(session) {
  return session.act(async () => {
    const { study } = session;
    const edit = study.edits.at(-1);
    if (!edit || session.isInMatch || session.task) return;
    await session.show(edit.ply);
    for (const [parent, children] of edit.forks) {
      study.arrange(parent, [...new Set([...children, ...parent.children])]);
    }
    study.edits.pop();
  });
}
