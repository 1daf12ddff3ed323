// Draws on the board: always with the right mouse button, and while the pen is on with any pointer or the keyboard.

import { locate } from "../board/geometry.js";
import { part } from "../dom.js";

/** @import { Session } from "../session.js" */
/** @import { Square } from "../types.js" */
/** @import { Shapes } from "./shapes.js" */

/** By the letter that PGN gives each. */
export const COLORS = { G: "green", R: "red", B: "blue", Y: "yellow" };

/**
 * The colour that the held keys choose, as on lichess.
 * @param {PointerEvent | KeyboardEvent} event
 */
function heldColor({ shiftKey, ctrlKey, altKey, metaKey }) {
  const isRed = shiftKey || ctrlKey;
  if (altKey || metaKey) return isRed ? "Y" : "B";
  return isRed ? "R" : undefined;
}

/** @param {Event} event */
function squareOf({ target }) {
  return (target instanceof HTMLElement && target.dataset.square) || null;
}

/** @param {Event} event The board must not take it for part of a move. */
function consume(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

export class Pen {
  color = "G";
  #isOn = false;
  /** @type {{ color: string, from: Square, pointer: number | null } | null} No pointer if the keyboard began it. */
  #stroke = null;
  #board = part("board");
  #session;
  #shapes;

  /**
   * @param {Session} session
   * @param {Shapes} shapes
   */
  constructor(session, shapes) {
    this.#session = session;
    this.#shapes = shapes;
    this.#followPointer();
    this.#followKeys();
    let { ply } = session;
    session.watch(() => {
      if (ply !== session.ply) this.#lift(null);
      ply = session.ply;
    });
  }

  /** @param {boolean} isOn */
  turn(isOn) {
    if (isOn !== this.#isOn) this.#lift(null);
    this.#isOn = isOn;
    this.#board.classList.toggle("drawing", isOn);
  }

  /** @param {Square | null} to */
  #shapeTo(to) {
    const stroke = this.#stroke;
    return stroke && to && `${stroke.color}${stroke.from}${to === stroke.from ? "" : to}`;
  }

  /** @param {Square | null} to None calls the stroke off. */
  #lift(to) {
    const shape = this.#shapeTo(to);
    this.#stroke = null;
    this.#shapes.preview(shape);
    if (shape) this.#shapes.toggle(shape);
  }

  #followPointer() {
    const board = this.#board;
    const under = (/** @type {PointerEvent} */ event) => locate(board, event, this.#session.flipped).square;
    const isDrawing = (/** @type {PointerEvent} */ event) => this.#stroke?.pointer === event.pointerId;
    /** @param {PointerEvent} event */
    const press = (event) => {
      const from = under(event);
      if (event.button === 0 && !this.#isOn) return this.#shapes.clearSketches();
      if (![0, 2].includes(event.button) || !event.isPrimary || !from) return;
      if (this.#isOn) event.stopImmediatePropagation();
      // A press that was held back may have ended, and its pointer could then not be captured.
      if (event.isTrusted) board.setPointerCapture(event.pointerId);
      this.#stroke = { color: heldColor(event) ?? this.color, from, pointer: event.pointerId };
      this.#shapes.preview(this.#shapeTo(from));
    };
    board.addEventListener("pointerdown", press, { capture: true });
    board.addEventListener("pointermove", (event) => {
      if (isDrawing(event)) this.#shapes.preview(this.#shapeTo(under(event)));
    });
    window.addEventListener("pointerup", (event) => isDrawing(event) && this.#lift(under(event)));
    board.addEventListener("pointercancel", (event) => isDrawing(event) && this.#lift(null));
  }

  #followKeys() {
    const board = this.#board;
    /** @param {KeyboardEvent} event */
    const press = (event) => {
      const square = squareOf(event);
      if (event.key === "Escape" && this.#stroke) {
        consume(event);
        this.#lift(null);
      } else if (this.#isOn && square && (event.key === "Enter" || event.key === " ")) {
        consume(event);
        if (event.repeat) return;
        if (this.#stroke) return this.#lift(square);
        this.#stroke = { color: heldColor(event) ?? this.color, from: square, pointer: null };
        this.#shapes.preview(this.#shapeTo(square));
      }
    };
    board.addEventListener("keydown", press, { capture: true });
    board.addEventListener("focusin", (event) => {
      if (this.#stroke?.pointer === null) this.#shapes.preview(this.#shapeTo(squareOf(event)));
    });
    board.addEventListener("focusout", ({ relatedTarget }) => {
      const isLeaving = !(relatedTarget instanceof Node && board.contains(relatedTarget));
      if (isLeaving && this.#stroke?.pointer === null) this.#lift(null);
    });
  }
}
