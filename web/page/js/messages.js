// Tells the user what happened, what went wrong, and what is still wrong.

import { capitalised, part, setText } from "./dom.js";

const TOAST_MS = 8000;
let timer = 0;

/**
 * @param {string} text
 * @param {"news" | "error"} kind
 */
function toast(text, kind) {
  part("toast").textContent = text;
  part("toast").dataset.kind = kind;
  clearTimeout(timer);
  timer = window.setTimeout(() => part("toast").replaceChildren(), TOAST_MS);
}

/** @param {string} news */
export function inform(news) {
  toast(news, "news");
}

/** @param {unknown} problem */
export function messageOf(problem) {
  return capitalised(problem instanceof Error ? problem.message : String(problem));
}

/**
 * In the dialog that is open, or else at the foot of the page.
 * @param {unknown} problem
 */
export function showError(problem) {
  if (problem instanceof DOMException && problem.name === "AbortError") return;
  const text = messageOf(problem);
  const place = document.querySelector("dialog[open] .error");
  if (place) {
    if (place.textContent !== text) place.textContent = text;
    // The error may have come to lie over the button that was pressed.
    for (const each of [document.activeElement, place]) each?.scrollIntoView({ block: "nearest" });
  } else if (text !== part("engine-warning").textContent) {
    toast(text, "error");
  }
}

export function clearMessages() {
  for (const place of document.querySelectorAll(".error, #toast")) place.replaceChildren();
}

/**
 * A warning stands until its text is set to nothing.
 * @param {"engine" | "storage" | "link" | "address"} subject
 * @param {string} text
 */
export function warn(subject, text) {
  setText(`${subject}-warning`, capitalised(text));
}
