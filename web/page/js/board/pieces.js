// The pieces on a board. Each keeps its element from one position to the next, so that it slides.

import { drawing, html } from "../dom.js";
import { cornerOf, place } from "./geometry.js";

/** @import { Piece, Square } from "../types.js" */

/** @param {Piece} piece */
export function nameOf({ color, kind, overloaded, leap }) {
  return `${overloaded ? "overloaded " : ""}${color} ${kind}${leap ? " with its leap" : ""}`;
}

/** @param {Piece} piece */
function partsOf({ color, kind, overloaded, leap }) {
  const parts = [drawing(kind, `figure ${color}${overloaded ? " overloaded" : ""}`)];
  if (overloaded) parts.push(drawing("overloaded", "badge overloaded"));
  if (leap) parts.push(drawing("leap", "badge leap"));
  return parts;
}

export class Pieces {
  element = html("div", { class: "pieces" });
  /** @type {Map<Square, { piece: Piece, element: HTMLElement }>} */
  #shown = new Map();
  /** @type {boolean | undefined} */
  #flipped;

  /** @param {Square} square */
  at(square) {
    return this.#shown.get(square)?.element;
  }

  /**
   * @param {Piece[]} pieces
   * @param {boolean} flipped
   * @param {{ from: Square, to: Square }[]} moves Moves that may lie between the last position and this.
   */
  show(pieces, flipped, moves = []) {
    const leaving = this.#shown;
    const arriving = new Set(pieces);
    this.#shown = new Map();

    /** @param {(before: Piece, after: Piece) => boolean} isSame */
    const carryOver = (isSame) => {
      for (const piece of arriving) {
        const old = [...leaving.values()].find((shown) => isSame(shown.piece, piece));
        if (!old) continue;
        leaving.delete(old.piece.square);
        arriving.delete(piece);
        this.#shown.set(piece.square, { piece, element: old.element });
        if (nameOf(old.piece) === nameOf(piece)) continue;
        old.element.replaceChildren(...partsOf(piece));
        old.element.classList.toggle("turning", old.piece.square === piece.square && old.piece.leap === piece.leap);
      }
    };
    /** @type {(a: Piece, b: Piece) => boolean} */
    const areAlike = (a, b) => a.color === b.color && a.kind === b.kind;
    carryOver((a, b) => a.square === b.square && areAlike(a, b));
    carryOver((a, b) => a.color === b.color && moves.some(({ from, to }) => from === a.square && to === b.square));
    carryOver((a, b) => a.square === b.square && a.kind === b.kind);
    carryOver(areAlike);

    for (const { element } of leaving.values()) element.remove();
    for (const piece of arriving) {
      const element = html("div", { class: "piece" }, ...partsOf(piece));
      this.#shown.set(piece.square, { piece, element });
      this.element.append(element);
    }
    // When the board is flipped the pieces jump. Sliding would send them all through the centre.
    this.element.classList.toggle("still", flipped !== (this.#flipped ?? flipped));
    this.#flipped = flipped;
    for (const [square, { element }] of this.#shown) {
      if (!element.classList.contains("dragged")) place(element, cornerOf(square, flipped));
    }
    // Laying them out now ends the jump before sliding is allowed again.
    if (this.element.classList.contains("still")) this.element.getBoundingClientRect();
    this.element.classList.remove("still");
  }
}
