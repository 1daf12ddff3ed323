// Decides whether a key is meant for the control that has the focus, or is a shortcut.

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

/** @param {EventTarget | null} control */
export function isLeftOver(control) {
  return control === used && !isTextField(control);
}

/**
 * @param {EventTarget | null} control
 * @returns {control is HTMLInputElement}
 */
function isTextField(control) {
  return control instanceof HTMLInputElement && control.type === "text";
}

/**
 * Space works a control that was reached with Tab. The arrows never work a closed menu.
 * @param {KeyboardEvent} event
 */
export function isOwnKey({ target, key }) {
  if (key === "Escape") return false;
  if (isTextField(target)) return target.value !== "" || !STEPPING.test(key);
  return key === " " && target instanceof Element && target !== used && target.matches("button, select, input");
}
