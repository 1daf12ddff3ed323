// The picker that asks which piece a pawn promotes to.

import { answerOf } from "../dialogs/dialog.js";
import { button, capitalised, drawing, html } from "../dom.js";

/** @import { Choice, Color } from "../types.js" */

/**
 * Asks which piece to promote to, in a column that hangs from the square of the move.
 * @param {HTMLElement} board
 * @param {Choice[]} choices
 * @param {Color} color
 * @param {{ x: number, y: number }} corner
 * @param {AbortSignal} signal Closes the picker without an answer.
 * @returns {Promise<Choice | undefined>}
 */
export async function pickPromotion(board, choices, color, { x, y }, signal) {
  const picker = html("dialog", { class: "promotion", "aria-label": "Promote to" });
  const column = html("div", { class: y < 4 ? "down" : "up" });
  const bounds = board.getBoundingClientRect();
  for (const side of /** @type {const} */ (["left", "top", "width", "height"])) {
    picker.style[side] = `${bounds[side]}px`;
  }
  column.style.left = `${x * 12.5}%`;
  column.style[y < 4 ? "top" : "bottom"] = `${Math.min(y, 7 - y) * 12.5}%`;
  for (const { step, promotion } of choices) {
    const figure = drawing(promotion ?? "", `figure ${color}`);
    column.append(button({ title: capitalised(promotion ?? "") }, () => picker.close(step), figure));
  }
  picker.append(column);
  signal.addEventListener("abort", () => picker.close());
  const answer = await answerOf(picker);
  return choices.find(({ step }) => step === answer);
}
