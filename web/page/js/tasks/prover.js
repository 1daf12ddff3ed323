// The page's questions to the prover. Each runs beside the page's other requests, and stops when its signal aborts.

import { stream } from "../transport.js";

/** @import { Line, Proof, Question, Ruling, Solutions } from "../types.js" */

/**
 * @template Answer
 * @param {Question} question
 * @param {AbortSignal} signal
 * @param {(words: string) => void} onProgress
 * @returns {Promise<Answer>}
 */
async function answerTo(question, signal, onProgress = () => {}) {
  /** @param {{ isOver: boolean, progress?: string, answer: Answer }} report */
  const onReport = ({ progress }) => progress && onProgress(progress);
  const { answer } = await stream("/api/prove", question, signal, onReport);
  return answer;
}

/**
 * Whether the side to move can force a win.
 * @param {Line} line
 * @param {{ key?: string, moves: number | null, rival?: string }} terms The move that the win must begin with, the
 *   most that it may take, and the published move, with whose win that of `key` is compared.
 * @param {AbortSignal} signal
 * @returns {Promise<Proof>}
 */
export function prove(line, { key, moves, rival }, signal) {
  return answerTo({ kind: "claim", line, key: key ?? null, moves, rival: rival ?? null }, signal);
}

/**
 * Judges a move in a composed problem.
 * @param {string} epd
 * @param {string[]} turns The moves before it.
 * @param {string} tried
 * @param {AbortSignal} signal
 * @returns {Promise<Ruling>}
 */
export function judgeAttempt(epd, turns, tried, signal) {
  return answerTo({ kind: "attempt", epd, turns, tried }, signal);
}

/**
 * Finds all the solutions of a composed problem.
 * @param {string} epd
 * @param {AbortSignal} signal
 * @param {(words: string) => void} onProgress
 * @returns {Promise<Solutions>}
 */
export function solve(epd, signal, onProgress) {
  return answerTo({ kind: "solve", epd }, signal, onProgress);
}
