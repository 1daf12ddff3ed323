// The editor's board and its tray of men, for the mouse, a finger and the keyboard.

import { locate, place } from "../board/geometry.js";
import { Men, nameOf } from "../board/men.js";
import { Squares } from "../board/squares.js";
import { capitalised, drawing, html, part } from "../dom.js";

/** @import { Square } from "../types.js" */
/** @import { Setup } from "./setup.js" */

export class Bench {
  flipped = false;
  #element = part("setup-board");
  #men = new Men();
  #squares = new Squares(
    () => {},
    (square) => this.#apply(square, this.#tool),
  );
  #tool = "K";
  #setup;
  #onChange;

  /**
   * @param {Setup} setup
   * @param {() => void} onChange
   */
  constructor(setup, onChange) {
    this.#setup = setup;
    this.#onChange = onChange;
    this.#element.append(this.#squares.element, this.#men.element);
    this.#followPointer();
    this.#element.addEventListener("keydown", (event) => this.#type(event));
    part("setup-tray").addEventListener("change", ({ target }) => {
      if (target instanceof HTMLInputElement) this.#tool = target.value;
    });
  }

  draw() {
    const men = [...this.#setup.men].map(([square, token]) => this.#setup.manOf(token, square));
    this.#element.classList.toggle("plain", this.#setup.game.plainBoard);
    this.#squares.face(this.flipped);
    this.#men.show(men, this.flipped);
    for (const [square, cell] of this.#squares.cells) {
      const man = men.find((standing) => standing.square === square);
      cell.ariaLabel = man ? `${square}, ${nameOf(man)}` : square;
    }
  }

  /** Offers the men of the game that is being set up. */
  fillTray() {
    const { men, hasOverloadedMen } = this.#setup.game;
    if (this.#tool === "~" && !hasOverloadedMen) this.#tool = "K";
    /** @type {(value: string, title: string, picture: Element) => HTMLElement} */
    const toolOf = (value, title, picture) => {
      const input = html("input", { type: "radio", name: "tool", value, "aria-label": title });
      input.checked = value === this.#tool;
      return html("label", { title }, input, picture);
    };
    /** @param {string} color */
    const rowOf = (color) =>
      men.map(({ kind, letter }) => {
        const value = color === "white" ? letter : letter.toLowerCase();
        return toolOf(value, capitalised(`${color} ${kind}`), drawing(kind, `figure ${color}`));
      });
    const overload = hasOverloadedMen
      ? [toolOf("~", "Overload or restore", drawing("overloaded", "badge overloaded"))]
      : [];
    const erase = toolOf("", "Erase", drawing("erase"));
    part("setup-tray").replaceChildren(...rowOf("white"), erase, ...rowOf("black"), ...overload);
  }

  /**
   * @param {Square} square
   * @param {string} tool
   */
  #apply(square, tool) {
    this.#setup.apply(square, tool);
    this.#onChange();
  }

  /** @param {KeyboardEvent} event */
  #type(event) {
    const { key, target } = event;
    const square = target instanceof HTMLElement ? target.dataset.square : undefined;
    const isErasing = key === "Delete" || key === "Backspace";
    const isMan = key.length === 1 && !event.ctrlKey && !event.metaKey && this.#setup.kindOf(key) !== undefined;
    if (!square || !(isErasing || isMan || (key === "~" && this.#setup.game.hasOverloadedMen))) return;
    event.preventDefault();
    this.#apply(square, isErasing ? "" : key);
  }

  /** A click uses the tool. A drag moves a man, or off the board removes it. */
  #followPointer() {
    const element = this.#element;
    /** @type {{ square: Square, man: HTMLElement | undefined } | null} */
    let press = null;
    const release = () => {
      press?.man?.classList.remove("dragged");
      press = null;
      this.draw();
    };

    element.addEventListener("pointerdown", (event) => {
      const { square } = locate(element, event, this.flipped);
      if (event.button !== 0 || !event.isPrimary || !square) return;
      element.setPointerCapture(event.pointerId);
      press = { square, man: this.#men.at(square) };
    });
    element.addEventListener("pointermove", (event) => {
      if (!press?.man) return;
      const { x, y, square } = locate(element, event, this.flipped);
      if (square !== press.square) press.man.classList.add("dragged");
      if (press.man.classList.contains("dragged")) place(press.man, { x: x - 0.5, y: y - 0.5 });
    });
    element.addEventListener("pointerup", (event) => {
      if (!press) return;
      const { square } = locate(element, event, this.flipped);
      if (press.man?.classList.contains("dragged")) this.#setup.move(press.square, square);
      else if (square) this.#setup.apply(square, this.#tool);
      release();
      this.#onChange();
    });
    element.addEventListener("pointercancel", release);
  }
}
