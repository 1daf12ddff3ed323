import { button, html } from "../dom.js";
import { answerOf } from "./dialog.js";

/**
 * Asks before something is left or lost.
 * @param {string} question
 * @param {string} refusal The label of the button that changes nothing. It has the focus.
 * @param {string[]} answers
 * @returns {Promise<string>} One of `answers`, or nothing.
 */
export function ask(question, refusal, answers) {
  const dialog = html("dialog", { id: "question", role: "alertdialog", "aria-label": question });
  const buttons = answers.map((answer) => button({}, () => dialog.close(answer), answer));
  buttons.push(button({ class: "primary", autofocus: "" }, () => dialog.close(), refusal));
  dialog.append(html("div", {}, question, html("div", { class: "buttons" }, ...buttons)));
  return answerOf(dialog);
}
