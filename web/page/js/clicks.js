// Drops the clicks that the user did not mean. A click often puts another button under the pointer.

/** On these controls, each click of a double click counts. */
const REPEATABLE =
  ".navigation, .repeatable, .promotion, #board, #graph, #moves, #switch-theme, input, textarea, select, label";
/** Not every browser counts taps as it does clicks. */
const DOUBLE_TAP = { milliseconds: 350, pixels: 24 };

export function guardClicks() {
  /** @type {PointerEvent | undefined} */
  let press;
  let isDoubleTap = false;

  /** @param {PointerEvent} event */
  function notePress(event) {
    isDoubleTap =
      press !== undefined &&
      event.pointerType !== "mouse" &&
      event.timeStamp - press.timeStamp < DOUBLE_TAP.milliseconds &&
      Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) < DOUBLE_TAP.pixels;
    press = event;
  }

  /** @param {MouseEvent} event */
  function judge(event) {
    const { target, detail } = event;
    // The keyboard's clicks have no count.
    if (detail === 0 || !(target instanceof Element)) return;
    // The board acts when a finger lifts, and the finger's click comes later, on whatever has appeared there.
    const isStray = press?.target instanceof Element && press.target.closest("#board") && !target.closest("#board");
    const isRepeat = (detail > 1 || isDoubleTap) && !target.closest(REPEATABLE);
    if (!isStray && !isRepeat) return;
    event.preventDefault();
    event.stopPropagation();
  }

  window.addEventListener("pointerdown", notePress, { capture: true });
  window.addEventListener("click", judge, { capture: true });
  // Enter that is held down would click again and again.
  window.addEventListener("keydown", (event) => {
    const { repeat, key, target } = event;
    if (repeat && key === "Enter" && target instanceof Element && !target.closest(".navigation, textarea")) {
      event.preventDefault();
    }
  });
}
