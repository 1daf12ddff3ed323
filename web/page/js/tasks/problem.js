// A problem. The user's moves are held to the published solution or else to the prover, and the defence is played.

import * as api from "../api.js";
import { capitalised } from "../dom.js";
import { viewOf } from "../saved.js";
import { newEntry } from "../storage/recent.js";
import { opposite } from "../study.js";
import { pause } from "../trouble.js";
import { addLine, amend, leave, plyOf, printedLine, undoTry } from "./task.js";

/** @import { Session } from "../session.js" */
/** @import { Task } from "../storage/keys.js" */
/** @import { Ply } from "../study.js" */
/** @import { GameRecord, NamedTurn, Problem } from "../types.js" */
/** @import { Action, Coach } from "./task.js" */

/** How long the user sees their own move before the reply. */
const REPLY_MS = 400;
const REFUTATION_PLIES = 5;
const MISTAKE_NAG = 2;
/** @type {Problem} */
const NO_PROBLEM = { isWin: false, moves: null, keys: [], avoided: [], solution: [] };

/** @type {WeakMap<Problem, () => Promise<unknown>>} Opens the problem that follows in its file or list. */
const successors = new WeakMap();

/**
 * @param {Session} session
 * @param {GameRecord} record
 * @param {Problem} problem
 * @param {() => Promise<unknown>} [openNext]
 */
export function beginProblem(session, record, problem, openNext) {
  if (openNext) successors.set(problem, openNext);
  return session.open({
    record: { ...record, nodes: [], result: "*" },
    flipped: record.firstPly % 2 === 1,
    analysing: false,
    task: { kind: "problem", problem, at: [], stage: "open", remark: "" },
    entry: newEntry(true),
  });
}

/**
 * How many moves the solver has left at a ply, if the problem counts them.
 * @param {Problem} problem
 * @param {Ply} ply
 */
function movesLeft({ moves }, ply) {
  return moves === null ? null : moves - Math.ceil(ply.path().length / 2);
}

/**
 * The rest of the published solution, if the moves so far are its own.
 * @param {Problem} problem
 * @param {Ply} ply
 */
function published({ solution }, ply) {
  const path = ply.path();
  return path.every(({ turn }, index) => turn === solution[index]?.turn) ? solution.slice(path.length) : null;
}

/**
 * @param {NamedTurn[]} turns
 * @param {Ply} ply
 */
function includes(turns, ply) {
  return !ply.parent?.parent && turns.some(({ turn }) => turn === ply.turn);
}

/**
 * The defence to a move that is right, which is none once the problem is solved.
 * @param {Session} session
 * @param {Problem} problem
 * @param {Ply} tried
 * @returns {Promise<NamedTurn[] | "refuted" | "unknown" | "unwanted">}
 */
async function defenceTo({ study }, problem, tried) {
  const from = tried.parent ?? study.root;
  const rest = published(problem, tried);
  // A published line may stop short of the win.
  if (rest && (rest.length > 1 || !problem.isWin)) return rest;
  if (includes(problem.avoided, tried)) return "unwanted";
  // Nothing is better than a win at once, whatever the key is.
  if ((await viewOf(study, tried)).outcome?.result === (from.side === "white" ? "1-0" : "0-1")) return [];
  const isKey = rest !== null || includes(problem.keys, tried);
  if (!problem.isWin) return isKey || problem.keys.length === 0 ? [] : "unwanted";
  const { verdict, turns } = await api.prove(study.line(from), tried.turn, movesLeft(problem, from));
  if (verdict === "won") return turns.slice(1);
  return verdict === "unknown" && isKey ? [] : verdict;
}

/**
 * The engine's answer to a wrong move. It is left out if the prover finds that it does not hold.
 * @param {Session} session
 * @param {Problem} problem
 * @param {Ply} tried
 * @param {AbortSignal} signal
 */
async function refutationOf({ study }, problem, tried, signal) {
  const line = study.line(tried);
  const { lines } = await api.search(line, { kind: "verdict" }, signal);
  const turns = lines[0]?.turns.slice(0, REFUTATION_PLIES) ?? [];
  const left = movesLeft(problem, tried);
  if (!turns[0] || !problem.isWin || !left) return turns;
  const { verdict } = await api.prove({ ...line, turns: [...line.turns, turns[0].turn] }, null, left);
  return verdict === "won" ? [] : turns;
}

/**
 * Only for use within an action.
 * @param {Session} session
 * @param {Ply} tried
 * @param {NamedTurn[]} defence
 */
async function accept(session, tried, [reply, next]) {
  const [ply = tried] = addLine(session, tried, reply && next ? [reply] : []);
  await session.show(ply);
  if (ply === tried)
    return amend(session, "right", `Solved. ${session.view.outcome?.story ?? `${tried.san} is right`}.`);
  session.task &&= { ...session.task, at: session.study.line(ply).turns, tried: undefined };
  amend(session, "open", `${tried.san} is right. ${capitalised(tried.side)} answers ${ply.san}. Go on.`);
}

/**
 * @param {Session} session
 * @param {Task} task
 */
async function showSolution(session, task) {
  const [{ problem = NO_PROBLEM }, ply] = [task, plyOf(session, task)];
  let turns = published(problem, ply) ?? [];
  if (turns.length === 0 && problem.isWin) {
    turns = (await api.prove(session.study.line(ply), null, movesLeft(problem, ply))).turns;
  }
  if (turns.length === 0 && !ply.parent) turns = problem.keys.slice(0, 1);
  await session.act(async () => {
    if (session.task !== task) return;
    if (turns.length === 0 && problem.isWin) {
      throw new Error("The problem gives no solution, and the prover found none.");
    }
    await undoTry(session, task);
    if (turns.length === 0) {
      const avoided = problem.avoided.map(({ san }) => san).join(", ");
      return amend(session, "shown", `The problem names only what to avoid: ${avoided}. Any other move passes.`);
    }
    const [key = ply, ...rest] = addLine(session, ply, turns);
    await viewOf(session.study, key.end());
    await session.show(key);
    const more = rest.length > 0 ? " Step forward to see the rest." : "";
    amend(session, "shown", `The move is ${printedLine(ply, [key])}.${more}`);
  });
}

/**
 * @param {Session} session
 * @param {Task} task
 * @returns {Action[]}
 */
function actionsOf(session, task) {
  const openNext = task.problem && successors.get(task.problem);
  /** @type {Action[]} */
  const onward = openNext ? [["Next problem", openNext]] : [];
  /** @type {Action} */
  const solution = ["Show solution", () => showSolution(session, task), "Solving…"];
  const tryAgain = () => session.act(() => undoTry(session, task).then(() => amend(session, "open", "")));
  const analyse = () => leave(session).then(() => session.set({ analysing: true }));
  if (task.stage === "judging") return [];
  if (task.stage === "open") return [solution, ...onward];
  if (task.stage === "wrong") return [["Try again", tryAgain], solution, ...onward];
  return [...onward, ["Analyse", analyse]];
}

/** @type {Coach} */
export const problemCoach = {
  describe(session, task) {
    const { isWin, moves } = task.problem ?? NO_PROBLEM;
    const length = moves === null ? "" : ` in ${moves} ${moves === 1 ? "move" : "moves"}`;
    const side = capitalised(session.study.root.side);
    const text = isWin ? `${side} to play and win${length}.` : `Find ${side}'s best move.`;
    return { title: `Problem · ${session.game.title}`, text, actions: actionsOf(session, task) };
  },

  async judge(session, { problem = NO_PROBLEM }, tried, signal) {
    const { study } = session;
    const from = tried.parent ?? study.root;
    const [defence] = await Promise.all([defenceTo(session, problem, tried), pause(REPLY_MS)]);
    const refutation = typeof defence === "string" ? await refutationOf(session, problem, tried, signal) : [];
    return async () => {
      // Earlier tries give way.
      study.arrange(from, [tried]);
      if (typeof defence !== "string") return accept(session, tried, defence);
      if (defence !== "unknown") tried.nags = [MISTAKE_NAG];
      const [reply = tried] = addLine(session, tried, refutation);
      await viewOf(study, reply.end());
      await session.show(reply);
      const left = movesLeft(problem, from);
      const length = left === null ? "" : ` in ${left}`;
      const verdict = {
        refuted: `${tried.san} does not win${length}.`,
        unknown: `No win${length} was found after ${tried.san}.`,
        unwanted: `${tried.san} is not the move.`,
      }[defence];
      const answer = `${capitalised(opposite(from.side))} answers ${printedLine(tried, refutation)}`;
      const sequel = refutation.length > 0 ? answer : tried.view?.outcome?.story;
      amend(session, "wrong", sequel ? `${verdict} ${sequel}.` : verdict, defence === "unknown");
    };
  },
};
