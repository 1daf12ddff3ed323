// A lesson: a few positions, each with one move to find.

import * as api from "../api.js";
import { part } from "../dom.js";
import { LESSONS } from "../lessons/index.js";
import { pause } from "../outage.js";
import { viewOf } from "../saved.js";
import { prefer, preferences } from "../storage/keys.js";
import { undoTry, updateTask } from "./task.js";

/** @import { Session } from "../session.js" */
/** @import { Task } from "../storage/keys.js" */
/** @import { Action, TaskHandler } from "./task.js" */

/** How long a wrong move stays on the board. */
const SHOWN_MS = 600;

/** @param {Session} session */
function stepsOf({ study }) {
  return LESSONS[study.variant]?.steps ?? [];
}

/**
 * @param {Session} session
 * @param {string} variant
 */
export async function beginLesson(session, variant, step = 0) {
  const record = await api.begin(variant, LESSONS[variant]?.steps[step]?.fen ?? "");
  return session.open({ record, analysing: false, task: { kind: "lesson", step, at: [], stage: "open", remark: "" } });
}

/**
 * @param {Session} session
 * @param {Task} task
 */
async function demonstrate(session, task) {
  await session.act(() => undoTry(session, task));
  await session.play([stepsOf(session)[task.step ?? 0]?.answer ?? ""], "user");
}

/**
 * @param {Session} session
 * @param {Task} task
 * @returns {Action[]}
 */
function actionsOf(session, task) {
  const { game, catalogue } = session;
  const next = (task.step ?? 0) + 1;
  if (task.stage === "judging") return [];
  if (task.stage !== "right") return [["Show me", () => demonstrate(session, task)]];
  if (next < stepsOf(session).length) return [["Next", () => beginLesson(session, game.name, next)]];
  /** @type {Action} */
  const play = [`Play ${game.title}`, () => part("open-new").click()];
  const later = catalogue.games.slice(catalogue.games.indexOf(game) + 1).find(({ name }) => name in LESSONS);
  return later ? [play, ["Next lesson", () => beginLesson(session, later.name)]] : [play];
}

/** @type {TaskHandler} */
export const lessonHandler = {
  describe(session, task) {
    const [steps, index] = [stepsOf(session), task.step ?? 0];
    const { title = "Lesson", text = "" } = steps[index] ?? {};
    return { title: `${title} · ${index + 1}\u00a0of\u00a0${steps.length}`, text, actions: actionsOf(session, task) };
  },

  async judge(session, task, tried) {
    const steps = stepsOf(session);
    const step = steps[task.step ?? 0];
    if (step && (tried.turn === step.answer || step.accepts?.(await viewOf(session.study, tried)))) {
      const lessons = [...new Set([...(preferences().lessons ?? []), session.study.variant])];
      return () => {
        if (step === steps.at(-1)) prefer({ lessons });
        updateTask(session, "right", step.praise);
      };
    }
    await pause(SHOWN_MS);
    return async () => {
      await undoTry(session, task);
      updateTask(session, "wrong", `Not ${tried.san}. ${step?.hint ?? ""}`);
    };
  },
};
