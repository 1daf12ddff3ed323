// Decides whether a key is meant for the control that has the focus, or is a shortcut, and keeps the keyboard's place.

import { part } from "./dom.js";

const STEPPING = /^(Arrow.*|Home|End)$/;

/** @type {Element | null} A control that has the focus only because it was last used. */
let used = null;

export function trackFocus() {
  /** @param {Event} event */
  const outsideDialogs = ({ target }) => (target instanceof Element && !target.closest("dialog") ? target : null);
  document.addEventListener("pointerdown", (event) => {
    used = outsideDialogs(event)?.closest("button, select, input") ?? used;
  });
  document.addEventListener("change", (event) => {
    used = outsideDialogs(event)?.closest("select") ?? used;
  });
  document.addEventListener("keydown", (event) => {
    if (event.key === "Tab" && outsideDialogs(event)) used = null;
  });
}

/** @param {Element} element */
function isUsable(element) {
  return element.checkVisibility() && !element.matches(":disabled");
}

/** Called as a redraw begins. If that takes away the button that the keyboard is on, a panel gets the focus. */
export function passFocusOn() {
  const held = document.activeElement;
  if (!held?.matches(":is(button, section):focus-visible") || held.closest("dialog") || held === used) return;
  queueMicrotask(() => {
    const now = document.activeElement;
    if (isUsable(held) || (now !== held && now !== document.body)) return;
    // The focus must not go to another button, which the next Space would press.
    const panel = ["task", "review", "game-over", "moves"].map(part).find(isUsable);
    if (panel && !panel.hasAttribute("tabindex")) {
      panel.tabIndex = -1;
      panel.addEventListener("blur", () => panel.removeAttribute("tabindex"), { once: true });
    }
    panel?.focus({ preventScroll: true });
  });
}

/** @param {EventTarget | null} control */
export function isLeftOver(control) {
  return control === used && !isTextField(control);
}

/**
 * @param {EventTarget | null} control
 * @returns {control is HTMLInputElement | HTMLTextAreaElement}
 */
function isTextField(control) {
  return control instanceof HTMLTextAreaElement || (control instanceof HTMLInputElement && control.type === "text");
}

/**
 * Whether the focused control handles the key. It handles Space only if the user reached it with Tab.
 * @param {KeyboardEvent} event
 */
export function isOwnKey({ target, key }) {
  if (key === "Escape") return false;
  if (isTextField(target)) return target.value !== "" || !STEPPING.test(key);
  if (target instanceof HTMLInputElement && target.type === "radio" && target !== used && /^Arrow/.test(key))
    return true;
  return key === " " && target instanceof Element && target !== used && target.matches("button, select, input");
}
