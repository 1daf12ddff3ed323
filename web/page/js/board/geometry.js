// Where squares are on the screen, in units of one square from the top left corner.

/** @import { Square } from "../types.js" */

const FILES = "abcdefgh";

/**
 * @param {Square} square
 * @param {boolean} flipped
 */
export function cornerOf(square, flipped) {
  const file = FILES.indexOf(square.charAt(0));
  const rank = Number(square.charAt(1)) - 1;
  return flipped ? { x: 7 - file, y: rank } : { x: file, y: 7 - rank };
}

/**
 * @param {number} x
 * @param {number} y
 * @param {boolean} flipped
 * @returns {Square | null}
 */
export function squareAt(x, y, flipped) {
  if (Math.min(x, y) < 0 || Math.max(x, y) >= 8) return null;
  const [column, row] = [Math.floor(x), Math.floor(y)];
  return flipped ? `${FILES[7 - column]}${row + 1}` : `${FILES[column]}${8 - row}`;
}

/**
 * Where on a board the pointer is.
 * @param {HTMLElement} board
 * @param {PointerEvent} event
 * @param {boolean} flipped
 */
export function locate(board, { clientX, clientY }, flipped) {
  const { left, top, width } = board.getBoundingClientRect();
  const [x, y] = [((clientX - left) * 8) / width, ((clientY - top) * 8) / width];
  return { x, y, square: squareAt(x, y, flipped) };
}

/**
 * @param {HTMLElement} element
 * @param {{ x: number, y: number }} corner
 */
export function place(element, { x, y }) {
  element.style.translate = `${x * 100}% ${y * 100}%`;
}
