// A problem. Each move is checked against the published solution or by the prover, and the defence is played.

import * as api from "../api.js";
import { capitalised } from "../dom.js";
import { pause } from "../outage.js";
import { viewOf } from "../saved.js";
import { opposite } from "../study.js";
import { cardActions, cardTitle, concludeSolved, MISTAKE_NAG, REPLY_MS } from "./problem-card.js";
import { prove } from "./prover.js";
import { addLine, plyOf, printedLine, taskSignal, undoTry, updateTask } from "./task.js";

/** @import { Session } from "../session.js" */
/** @import { Task } from "../storage/keys.js" */
/** @import { Ply } from "../study.js" */
/** @import { NamedTurn, Problem } from "../types.js" */
/** @import { TaskHandler } from "./task.js" */

/** @type {Problem} */
const NO_PROBLEM = { isWin: false, moves: null, keys: [], avoided: [], solution: [] };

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
 * @typedef {object} Verdict
 * @property {"right" | "slower" | "refuted" | "unknown" | "unwanted"} kind A slower win is right only if any win is.
 * @property {NamedTurn[]} [defence] The line that follows a right move. It is empty once the problem is solved.
 * @property {string} [reservation] Says that the published move wins sooner, if it does.
 */

/**
 * @param {Session} session
 * @param {Problem} problem
 * @param {Ply} tried
 * @param {AbortSignal} signal
 * @returns {Promise<Verdict>}
 */
async function verdictOn({ study }, problem, tried, signal) {
  const from = tried.parent ?? study.root;
  const rest = published(problem, tried);
  // A published line may stop short of the win.
  if (rest && (rest.length > 1 || !problem.isWin)) return { kind: "right", defence: rest };
  if (includes(problem.avoided, tried)) return { kind: "unwanted" };
  // Nothing is better than a win at once, whatever the key is.
  const { outcome } = await viewOf(study, tried);
  if (outcome?.result === (from.side === "white" ? "1-0" : "0-1")) return { kind: "right" };
  const isKey = rest !== null || includes(problem.keys, tried);
  if (!problem.isWin && (isKey || problem.keys.length === 0)) return { kind: "right" };

  const rival = isKey ? undefined : (published(problem, from)?.[0] ?? (from.parent ? undefined : problem.keys[0]));
  const terms = { key: tried.turn, moves: movesLeft(problem, from), rival: rival?.turn };
  const { verdict, turns, slower } = await prove(study.line(from), terms, signal);
  const doubt = slower === "likely" ? ", as far as the prover can see" : "";
  const reservation = slower ? `more slowly than ${rival?.san}${doubt}` : undefined;
  if (!problem.isWin) return { kind: verdict !== "won" ? "unwanted" : reservation ? "slower" : "right", reservation };
  if (verdict === "won") return { kind: "right", defence: turns.slice(1), reservation };
  return { kind: verdict === "unknown" && isKey ? "right" : verdict };
}

/**
 * The engine's answer to a wrong move. It is left out if the prover finds that it loses too.
 * @param {Session} session
 * @param {Problem} problem
 * @param {Ply} tried
 * @param {AbortSignal} signal
 */
async function refutationOf({ study }, problem, tried, signal) {
  const line = study.line(tried);
  const { lines } = await api.search(line, { kind: "refutation" }, signal);
  const turns = lines[0]?.turns ?? [];
  const left = movesLeft(problem, tried);
  if (!turns[0] || !problem.isWin || !left) return turns;
  const { verdict } = await prove({ ...line, turns: [...line.turns, turns[0].turn] }, { moves: left }, signal);
  return verdict === "won" ? [] : turns;
}

/**
 * @param {Ply} tried
 * @param {Verdict} verdict
 */
function praiseOf({ san }, { reservation }) {
  return reservation ? `${san} wins, but ${reservation}` : `${san} is right`;
}

/**
 * Plays the defence to a right move. Only for use within an action.
 * @param {Session} session
 * @param {Ply} tried
 * @param {Verdict} verdict
 */
async function accept(session, tried, verdict) {
  const [reply, next] = verdict.defence ?? [];
  const [ply = tried] = addLine(session, tried, reply && next ? [reply] : []);
  await session.show(ply);
  const praise = praiseOf(tried, verdict);
  if (ply === tried) return concludeSolved(session, session.view.outcome?.description ?? praise);
  session.task &&= { ...session.task, at: session.study.line(ply).turns, tried: undefined };
  updateTask(session, "open", `${praise}. ${capitalised(tried.side)} answers ${ply.san}. Go on.`);
}

/**
 * @param {Session} session
 * @param {Task} task
 */
async function showSolution(session, task) {
  const [{ problem = NO_PROBLEM }, ply] = [task, plyOf(session, task)];
  let turns = published(problem, ply) ?? [];
  if (turns.length === 0 && problem.isWin) {
    turns = (await prove(session.study.line(ply), { moves: movesLeft(problem, ply) }, taskSignal())).turns;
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
      return updateTask(session, "shown", `The problem names only what to avoid: ${avoided}. Any other move passes.`);
    }
    const [key = ply, ...rest] = addLine(session, ply, turns);
    await viewOf(session.study, key.end());
    await session.show(key);
    const more = rest.length > 0 ? " Step forward to see the rest." : "";
    updateTask(session, "shown", `The move is ${printedLine(ply, [key])}.${more}`);
  });
}

/** @type {TaskHandler} */
export const problemHandler = {
  describe(session, task) {
    const { isWin, moves } = task.problem ?? NO_PROBLEM;
    const length = moves === null ? "" : ` in ${moves} ${moves === 1 ? "move" : "moves"}`;
    const side = capitalised(session.study.root.side);
    const text = isWin ? `${side} to play and win${length}.` : `Find ${side}'s best move.`;
    const actions = cardActions(session, task, ["Show solution", () => showSolution(session, task), "Solving…"]);
    return { title: cardTitle(session), text, actions };
  },

  async judge(session, { problem = NO_PROBLEM }, tried, signal) {
    const { study } = session;
    const from = tried.parent ?? study.root;
    const [verdict] = await Promise.all([verdictOn(session, problem, tried, signal), pause(REPLY_MS)]);
    const { kind } = verdict;
    const refutation = kind === "right" || kind === "slower" ? [] : await refutationOf(session, problem, tried, signal);
    return async () => {
      // This try replaces the earlier ones.
      study.arrange(from, [tried]);
      if (kind === "right") return accept(session, tried, verdict);
      const isMistake = kind === "refuted" || kind === "unwanted";
      if (isMistake) tried.nags = [MISTAKE_NAG];
      const [reply = tried] = addLine(session, tried, refutation);
      const { outcome } = await viewOf(study, reply.end());
      await session.show(reply);
      const left = movesLeft(problem, from);
      const length = left === null ? "" : ` in ${left}`;
      const sentences = [
        {
          slower: praiseOf(tried, verdict),
          refuted: `${tried.san} does not win${length}`,
          unknown: `No win${length} was found after ${tried.san}`,
          unwanted: `${tried.san} is not the move`,
        }[kind],
        refutation.length > 0 && `${capitalised(opposite(from.side))} answers ${printedLine(tried, refutation)}`,
        outcome?.description,
      ];
      updateTask(session, "wrong", `${sentences.filter(Boolean).join(". ")}.`, !isMistake);
    };
  },
};
