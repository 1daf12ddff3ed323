// A dialog that asks a question, as before something is left or lost.

import { button, html } from "../dom.js";
import { answerOf } from "./dialog.js";

/**
 * Shows a question and waits for the answer.
 * @param {string} question
 * @param {string} safeAnswer The label of the button that has the focus. Escape chooses it too.
 * @param {string[]} answers
 * @returns {Promise<string>} One of `answers`, or an empty text for the safe answer.
 */
export function ask(question, safeAnswer, answers) {
  const dialog = html("dialog", { id: "question", role: "alertdialog", "aria-label": question });
  const buttons = answers.map((answer) => button({}, () => dialog.close(answer), answer));
  buttons.push(button({ class: "primary", autofocus: "" }, () => dialog.close(), safeAnswer));
  dialog.append(html("div", {}, question, html("div", { class: "buttons" }, ...buttons)));
  return answerOf(dialog);
}
