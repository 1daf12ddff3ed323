// Shows the card of a lesson, a problem or a second try, and has each of the user's moves judged.

import { openCollection } from "../collections/collection.js";
import { button, part, setText } from "../dom.js";
import { messageOf, showError } from "../messages.js";
import { composedHandler } from "./composed.js";
import { lessonHandler } from "./lesson.js";
import { problemHandler } from "./problem.js";
import { retryHandler } from "./retry.js";
import { abortTaskWork, leave, taskSignal, updateTask } from "./task.js";

/** @import { Session } from "../session.js" */
/** @import { Task } from "../storage/keys.js" */
/** @import { Action } from "./task.js" */

const HANDLERS = { lesson: lessonHandler, problem: problemHandler, retry: retryHandler };

/** @param {Task} task */
function handlerOf({ kind, problem }) {
  return problem?.stipulation ? composedHandler : HANDLERS[kind];
}

/**
 * @param {Session} session
 * @param {Task} task
 * @param {AbortSignal} signal
 */
async function judge(session, task, signal) {
  const ply = session.study.find([...task.at, task.tried ?? ""]);
  /** @type {() => unknown} */
  let conclude;
  try {
    if (!ply) throw new Error("The move is gone.");
    conclude = await handlerOf(task).judge(session, task, ply, signal);
  } catch (problem) {
    if (signal.aborted) return;
    conclude = () => updateTask(session, "wrong", `That move could not be judged. ${messageOf(problem)}`, true);
  }
  const isConcluded = await session.act(() => session.task === task && conclude());
  if (!isConcluded && session.task === task) {
    await session.act(() => updateTask(session, "wrong", "Try that move again.", true));
  }
}

/**
 * @param {Action} action
 * @param {number} index
 */
function buttonOf([label, act, busyLabel], index) {
  const element = button({ class: index === 0 ? "small primary" : "small" }, press, label);
  async function press() {
    if (element.ariaBusy) return;
    if (busyLabel) [element.textContent, element.ariaBusy] = [busyLabel, "true"];
    await Promise.resolve(act()).catch(showError);
    [element.textContent, element.ariaBusy] = [label, null];
  }
  return element;
}

/** On a phone the card is under the board. If both do not fit, the board stays in sight. */
function bringIntoSight() {
  for (const id of ["task", "board"]) part(id).scrollIntoView({ block: "nearest" });
}

/** @param {Session} session */
function drawCard(session) {
  const { task } = session;
  const [card, buttons] = [part("task"), part("task-buttons")];
  const hadFocus = [card, part("review")].some((section) => section.contains(document.activeElement));
  card.hidden = !task;
  if (!task) return buttons.replaceChildren();
  const { title, text, actions } = handlerOf(task).describe(session, task);
  card.dataset.stage = task.stage === "wrong" && task.isInDoubt ? "doubtful" : task.stage;
  setText("task-title", title);
  setText("task-text", text);
  setText("task-remark", task.stage === "judging" ? "Checking…" : task.remark);
  // The first button is highlighted as the next step, except while the next step is to move.
  const isOpen = task.stage === "open" || task.stage === "judging" || session.isTaskOpen;
  buttons.replaceChildren(...actions.map((action, index) => buttonOf(action, isOpen ? -1 : index)));
  // The focus goes to the card and not to a button, which the next Space would press.
  if (hadFocus) card.focus({ preventScroll: true });
}

/** @param {Session} session */
export function wireTaskCard(session) {
  /** @type {Task | null | undefined} */
  let shown;
  let wasOpen = false;
  /** @type {unknown} The card names the next problem, so it follows the collection too. */
  let collection;
  part("leave-task").addEventListener("click", () => leave(session));

  session.onMove((ply, isNew) => {
    const isTryKept = !isNew && session.task?.kind === "retry";
    session.task &&= { ...session.task, stage: "judging", tried: ply.turn, isTryKept };
  });
  session.watch(() => {
    const { task, isTaskOpen } = session;
    if (task !== shown || isTaskOpen !== wasOpen || openCollection() !== collection) drawCard(session);
    [wasOpen, collection] = [isTaskOpen, openCollection()];
    if (task === shown) return;
    shown = task;
    // This waits until the other panels have been laid out.
    if (task) queueMicrotask(bringIntoSight);
    abortTaskWork();
    if (task?.stage === "judging") judge(session, task, taskSignal()).catch(showError);
  });
}
