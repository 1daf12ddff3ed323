// The editor's board and its tray of pieces, for the mouse, a finger and the keyboard.

import { locate, place } from "../board/geometry.js";
import { nameOf, Pieces } from "../board/pieces.js";
import { Squares } from "../board/squares.js";
import { capitalised, drawing, html, part } from "../dom.js";

/** @import { Square } from "../types.js" */
/** @import { Setup } from "./setup.js" */

/** The tool with which a click changes nothing. */
const HAND = "hand";
/** A press that moves less than this, in squares, is a click, even if it slips on to the next square. */
const DRAG_DISTANCE = 0.3;

export class SetupBoard {
  flipped = false;
  #element = part("setup-board");
  #pieces = new Pieces();
  #squares = new Squares(
    () => {},
    (square) => this.#apply(square, this.#tool),
  );
  #tool = HAND;
  #setup;
  #onChange;

  /**
   * @param {Setup} setup
   * @param {() => void} onChange
   */
  constructor(setup, onChange) {
    this.#setup = setup;
    this.#onChange = onChange;
    this.#element.append(this.#squares.element, this.#pieces.element);
    this.#followPointer();
    this.#element.addEventListener("keydown", (event) => this.#type(event));
    part("setup-tray").addEventListener("change", ({ target }) => {
      if (target instanceof HTMLInputElement) this.#tool = target.value;
    });
  }

  draw() {
    const pieces = [...this.#setup.pieces].map(([square, token]) => this.#setup.pieceOf(token, square));
    this.#element.classList.toggle("plain", this.#setup.game.plainBoard);
    this.#squares.face(this.flipped);
    this.#pieces.show(pieces, this.flipped);
    for (const [square, cell] of this.#squares.cells) {
      const piece = pieces.find((standing) => standing.square === square);
      cell.ariaLabel = piece ? `${square}, ${nameOf(piece)}` : square;
    }
  }

  /** Offers the pieces of the game that is being set up. */
  fillTray() {
    const { pieces, hasOverloadedPieces } = this.#setup.game;
    /** @type {(value: string, title: string, picture: Element) => HTMLElement} */
    const toolOf = (value, title, picture) => {
      const input = html("input", { type: "radio", name: "tool", value, "aria-label": title });
      return html("label", { title }, input, picture);
    };
    /** @param {string} color */
    const rowOf = (color) =>
      pieces.map(({ kind, letter }) => {
        const value = color === "white" ? letter : letter.toLowerCase();
        return toolOf(value, capitalised(`${color} ${kind}`), drawing(kind, `figure ${color}`));
      });
    const overload = hasOverloadedPieces
      ? [toolOf("~", "Overload or restore", drawing("overloaded", "badge overloaded"))]
      : [];
    const erase = toolOf("", "Erase", drawing("erase"));
    const hand = toolOf(HAND, "Only drag pieces", drawing("hand"));
    part("setup-tray").replaceChildren(hand, ...rowOf("white"), ...overload, erase, ...rowOf("black"));
    part("setup-tray").classList.toggle("long", hasOverloadedPieces);
    this.dropTool();
  }

  dropTool() {
    this.#tool = HAND;
    for (const input of part("setup-tray").querySelectorAll("input")) input.checked = input.value === HAND;
  }

  /**
   * @param {Square} square
   * @param {string} tool
   */
  #apply(square, tool) {
    if (tool === HAND) return;
    this.#setup.apply(square, tool);
    // A side has one king, so a second click could only move it.
    if (/^k$/i.test(this.#tool) && tool === this.#tool) this.dropTool();
    this.#onChange();
  }

  /** @param {KeyboardEvent} event */
  #type(event) {
    const { key, target } = event;
    const square = target instanceof HTMLElement ? target.dataset.square : undefined;
    const isErasing = key === "Delete" || key === "Backspace";
    const isPiece = key.length === 1 && !event.ctrlKey && !event.metaKey && this.#setup.kindOf(key) !== undefined;
    if (!square || !(isErasing || isPiece || (key === "~" && this.#setup.game.hasOverloadedPieces))) return;
    event.preventDefault();
    this.#apply(square, isErasing ? "" : key);
  }

  /** A click uses the tool. A drag moves a piece, or off the board removes it. */
  #followPointer() {
    const element = this.#element;
    /** @type {{ x: number, y: number, square: Square, piece: HTMLElement | undefined } | null} */
    let press = null;
    const release = () => {
      press?.piece?.classList.remove("dragged");
      press = null;
      this.draw();
    };

    element.addEventListener("pointerdown", (event) => {
      const { x, y, square } = locate(element, event, this.flipped);
      if (event.button !== 0 || !event.isPrimary || !square) return;
      element.setPointerCapture(event.pointerId);
      press = { x, y, square, piece: this.#pieces.at(square) };
    });
    element.addEventListener("pointermove", (event) => {
      if (!press?.piece) return;
      const { x, y } = locate(element, event, this.flipped);
      if (Math.hypot(x - press.x, y - press.y) > DRAG_DISTANCE) press.piece.classList.add("dragged");
      if (press.piece.classList.contains("dragged")) place(press.piece, { x: x - 0.5, y: y - 0.5 });
    });
    element.addEventListener("pointerup", (event) => {
      if (!press) return;
      const { square } = locate(element, event, this.flipped);
      if (press.piece?.classList.contains("dragged")) {
        this.#setup.move(press.square, square);
        this.#onChange();
      } else if (square) {
        this.#apply(press.piece ? press.square : square, this.#tool);
      }
      release();
    });
    element.addEventListener("pointercancel", release);
  }
}
