// What all dialogs share: a title, and the ways to close them.

import { button, drawing, find, html, onClick } from "../dom.js";
import { clearMessages } from "../messages.js";

/**
 * Closes on the click and not on the press, or a finger's click would land on what lies under the dialog.
 * @param {HTMLDialogElement} dialog Its content must lie in a child, so that only the backdrop is its own.
 */
export function closeOnBackdrop(dialog) {
  let beganOutside = false;
  dialog.addEventListener("pointerdown", ({ target }) => {
    beganOutside = target === dialog;
  });
  dialog.addEventListener("click", ({ target }) => beganOutside && target === dialog && dialog.close());
}

/**
 * Shows a dialog that is made for one answer. A button gives that by closing it with a value.
 * @param {HTMLDialogElement} dialog
 * @returns {Promise<string>} Empty if it was called off.
 */
export function answerOf(dialog) {
  closeOnBackdrop(dialog);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue);
    });
  });
}

/**
 * Gives the dialog `NAME-dialog` its title and its ways of closing, and has the button `open-NAME` open it.
 * @param {string} name
 * @param {() => void} prepare Called each time it opens.
 */
export function wireDialog(name, prepare = () => {}) {
  const dialog = find(`${name}-dialog`, HTMLDialogElement);
  const close = button({ class: "quiet close", title: "Close" }, () => dialog.close(), drawing("close"));
  dialog.replaceChildren(html("div", {}, html("h2", {}, dialog.ariaLabel ?? ""), ...dialog.children, close));
  closeOnBackdrop(dialog);
  onClick(`open-${name}`, () => {
    clearMessages();
    dialog.showModal();
    prepare();
  });
  return dialog;
}
