// Turns the mouse or a finger into picking up a piece and putting it down, by clicks or by dragging.

import { cornerOf, locate, place } from "./geometry.js";

/** @import { Square } from "../types.js" */
/** @import { Board } from "./board.js" */

/** A press that moves less than this, in squares, is a click. */
const DRAG_DISTANCE = 0.08;

/**
 * @param {Board} board
 * @returns {() => void} Lets go of the piece that is being dragged, if there is one.
 */
export function followPointer(board) {
  const { element } = board;
  /** @type {{ x: number, y: number, square: Square, wasSelected: boolean, piece: HTMLElement | undefined } | null} */
  let press = null;

  /** @param {Square | null} square Where the piece that was dragged comes to rest. */
  function release(square) {
    const piece = press?.piece;
    press = null;
    if (!piece?.classList.contains("dragged")) return;
    if (square) place(piece, cornerOf(square, board.flipped));
    // Laying it out now makes it land at once, and not slide there.
    piece.getBoundingClientRect();
    piece.classList.remove("dragged");
  }

  function abandon() {
    release(null);
    board.draw();
  }

  element.addEventListener("pointerdown", (event) => {
    const { x, y, square } = locate(element, event, board.flipped);
    if (event.button !== 0 || !event.isPrimary || !square) return;
    // A press that was held back may have ended, and its pointer could then not be captured.
    if (event.isTrusted) element.setPointerCapture(event.pointerId);
    const wasSelected = board.selected === square;
    if (!board.isTarget(square)) board.pick(square);
    press = { x, y, square, wasSelected, piece: board.selected === square ? board.pieces.at(square) : undefined };
    board.visit(square);
  });

  element.addEventListener("pointermove", (event) => {
    const { x, y, square } = locate(element, event, board.flipped);
    board.visit(square);
    if (!press?.piece) return;
    if (Math.hypot(x - press.x, y - press.y) > DRAG_DISTANCE) press.piece.classList.add("dragged");
    if (press.piece.classList.contains("dragged")) place(press.piece, { x: x - 0.5, y: y - 0.5 });
  });

  window.addEventListener("pointerup", (event) => {
    if (!press) return;
    const { square } = locate(element, event, board.flipped);
    if (square && board.isTarget(square)) {
      const isTap = event.pointerType === "touch" && square === press.square;
      release(square);
      if (isTap) board.tap(square);
      else board.moveTo(square);
    } else {
      if (press.wasSelected || square !== press.square) board.select(null);
      abandon();
    }
  });

  element.addEventListener("pointerleave", () => board.visit(null));
  element.addEventListener("pointercancel", abandon);
  element.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    if (press && event.button !== 2) return;
    board.pick(null);
    abandon();
  });
  return () => press?.piece && release(null);
}
