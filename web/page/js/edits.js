// Reshaping and annotating the tree of moves, and undoing that.

import { isStamp } from "./clock.js";
import { viewOf } from "./saved.js";

/** @import { Session } from "./session.js" */
/** @import { Annotations, Ply, Study } from "./study.js" */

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

/**
 * Gives plies their former children. Moves that were added since then stay, as variations if need be.
 * @param {Study} study
 * @param {Map<Ply, Ply[]>} forks
 */
function restore(study, forks) {
  for (const [parent, children] of forks) study.arrange(parent, [...new Set([...children, ...parent.children])]);
}

/** @param {Session} session */
export function deleteFromHere(session) {
  return session.act(async () => {
    const { ply, study, made } = session;
    if (made.length > 0) return session.show(ply);
    if (!ply.parent) return;
    const forks = new Map([[ply.parent, ply.parent.children]]);
    await cut(session, ply.parent, [ply]);
    study.edits.push({ ply, undo: () => restore(study, forks) });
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
    if (forks.size > 0) study.edits.push({ ply, undo: () => restore(study, forks) });
  });
}

/** @param {Session} session */
export function canAnnotate({ isInMatch, task, isElsewhere }) {
  return !isInMatch && !task && !isElsewhere;
}

/**
 * Changes the game, which the next action then stores and draws.
 * @param {Study} study
 * @param {Ply} ply
 * @param {Partial<Annotations>} change
 * @param {string} [field] If it is typed. All that is typed into one field without a break is undone at once.
 */
export function setAnnotations(study, ply, change, field) {
  const old = { nags: ply.nags, before: ply.before, after: ply.after };
  if (JSON.stringify({ ...old, ...change }) === JSON.stringify(old)) return;
  const last = study.edits.at(-1);
  const goesOn = field && last?.field === field && last.ply === ply;
  if (!goesOn) study.edits.push({ ply, field, undo: () => study.annotate(ply, old) });
  study.annotate(ply, change);
}

/**
 * Annotates the ply that is on the board now.
 * @param {Session} session
 * @param {(old: Annotations) => Partial<Annotations>} change
 */
export function annotate(session, change) {
  const { study, ply } = session;
  return session.act(() => setAnnotations(study, ply, change(ply)));
}

/**
 * @param {Session} session
 * @param {[string, string][]} tags
 * @param {string} result
 */
export function retag(session, tags, result) {
  return session.act(() => {
    const { study, ply } = session;
    const [oldTags, end] = [study.tags, study.root.end()];
    const { conclusion } = end;
    if (result === study.result && JSON.stringify(tags) === JSON.stringify(oldTags)) return;
    /** @type {(tags: [string, string][], conclusion: Ply["conclusion"]) => void} */
    const set = (tags, conclusion) => {
      [study.tags, end.conclusion] = [tags, conclusion];
      study.revision += 1;
    };
    study.edits.push({ ply, undo: () => set(oldTags, conclusion) });
    if (result === study.result) return set(tags, conclusion);
    // A Result tag that names a forfeit would be written in place of the new result.
    const others = tags.filter(([name]) => name.toLowerCase() !== "result");
    set(others, result === "*" ? undefined : { result, ending: "" });
  });
}

/** @param {Session} session */
export function undoEdit(session) {
  return session.act(async () => {
    const { study } = session;
    const edit = study.edits.at(-1);
    if (!edit || !canAnnotate(session)) return;
    await session.show(edit.ply);
    edit.undo();
    study.edits.pop();
  });
}
