// The 64 squares: a grid that the keyboard can walk and a screen reader can read.

import { html } from "../dom.js";
import { cornerOf, squareAt } from "./geometry.js";

/** @import { Square } from "../types.js" */

/** @type {Record<string, [number, number]>} */
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const EIGHT = [0, 1, 2, 3, 4, 5, 6, 7];

export class Squares {
  element = html("div", { class: "squares", role: "grid", "aria-label": "Squares" });
  /** @type {Map<Square, HTMLElement>} */
  cells = new Map();
  /** @type {boolean | undefined} */
  #flipped;
  #cursor = "e2";

  /**
   * @param {(square: Square | null) => void} onVisit
   * @param {(square: Square) => void} onPress
   */
  constructor(onVisit, onPress) {
    this.element.addEventListener("focusin", ({ target }) => {
      if (target instanceof HTMLElement) this.#moveCursor(target.dataset.square ?? this.#cursor);
      onVisit(this.#cursor);
    });
    // Chromium would take a quick drag for a fling, and the next tap on a button for the end of that.
    this.element.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
    this.element.addEventListener("focusout", () => onVisit(null));
    this.element.addEventListener("keydown", (event) => {
      const direction = DIRECTIONS[event.key];
      if (direction) {
        const flipped = this.#flipped === true;
        const { x, y } = cornerOf(this.#cursor, flipped);
        this.focus(squareAt(x + direction[0], y + direction[1], flipped) ?? this.#cursor);
      } else if (event.key === "Enter" || event.key === " ") {
        onPress(this.#cursor);
      } else {
        return;
      }
      event.preventDefault();
    });
  }

  /** @param {Square} square */
  focus(square = this.#cursor) {
    this.cells.get(square)?.focus();
  }

  /** @param {boolean} flipped */
  face(flipped) {
    if (flipped === this.#flipped) return;
    const hadFocus = this.element.contains(document.activeElement);
    this.#flipped = flipped;
    const row = (/** @type {number} */ y) => EIGHT.map((x) => this.#cell(x, y, flipped));
    const rows = EIGHT.map((y) => html("div", { role: "row" }, ...row(y)));
    this.element.replaceChildren(...rows);
    this.#moveCursor(this.#cursor);
    if (hadFocus) this.focus();
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {boolean} flipped
   */
  #cell(x, y, flipped) {
    const square = squareAt(x, y, flipped) ?? "";
    const cell = html("div", { role: "gridcell", tabindex: -1, "data-square": square });
    cell.classList.toggle("dark", (x + y) % 2 === 1);
    if (x === 0) cell.append(html("span", { class: "rank", "aria-hidden": "true" }, square.charAt(1)));
    if (y === 7) cell.append(html("span", { class: "file", "aria-hidden": "true" }, square.charAt(0)));
    this.cells.set(square, cell);
    return cell;
  }

  /** @param {Square} square */
  #moveCursor(square) {
    this.cells.get(this.#cursor)?.setAttribute("tabindex", "-1");
    this.cells.get(square)?.setAttribute("tabindex", "0");
    this.#cursor = square;
  }
}
