// The board: what is selected, what is being considered, and how that is drawn.

import { part } from "../dom.js";
import { cornerOf } from "./geometry.js";
import { Marks } from "./marks.js";
import { Men, nameOf } from "./men.js";
import { followPointer } from "./pointer.js";
import { pickPromotion } from "./promotion.js";
import { Squares } from "./squares.js";

/** @import { Analyst } from "../analyst.js" */
/** @import { Session } from "../session.js" */
/** @import { Choice, Square, View } from "../types.js" */

/** @param {View} view */
function journeysTo({ last }) {
  return last ? [last, ...last.effects] : [];
}

export class Board {
  element = part("board");
  men = new Men();
  squares = new Squares(
    (square) => this.visit(square),
    (square) => (this.isTarget(square) ? this.moveTo(square) : this.select(square === this.selected ? null : square)),
  );
  /** @type {Square | null} */
  selected = null;
  /** @type {Square | null} Under the pointer or the keyboard's cursor. */
  #visited = null;
  /** @type {Square | null} A target that a finger has tapped once. */
  #previewed = null;
  #marks = new Marks();
  #view;
  #session;
  #analyst;
  #onConsider;

  /**
   * @param {Session} session
   * @param {Analyst} analyst
   * @param {(choice: Choice | undefined, awaitsTap: boolean) => void} onConsider
   */
  constructor(session, analyst, onConsider) {
    this.#session = session;
    this.#analyst = analyst;
    this.#onConsider = onConsider;
    this.#view = session.view;
    this.element.append(this.squares.element, this.#marks.under, this.men.element, this.#marks.over);
    followPointer(this);
    session.watch(() => this.draw());
    let advice = "";
    analyst.watch(() => {
      const latest = analyst.progress?.lines.map(({ turns }) => turns[0]?.turn).join(" ") ?? "";
      if (latest !== advice) this.#drawMarks();
      advice = latest;
    });
  }

  get flipped() {
    return this.#session.flipped;
  }

  /** @param {Square} square */
  isTarget(square) {
    return this.#choicesTo(square).length > 0;
  }

  /** @param {Square | null} square Anything but a man of the side to move selects nothing. */
  select(square) {
    const { view, choices } = this.#session;
    const isOurs = view.men.some((man) => man.square === square && man.color === view.side);
    const selected = view.waiting[0] ?? (isOurs && choices.length > 0 ? square : null);
    if (selected !== this.selected) this.#previewed = null;
    this.selected = selected;
    this.#drawSquares();
  }

  /** @param {Square | null} square */
  visit(square) {
    if (square === this.#visited) return;
    this.#visited = square;
    this.#drawSquares();
  }

  /**
   * A finger cannot point, so a move that has an effect is shown at the first tap and made at the second.
   * @param {Square} square
   */
  tap(square) {
    const hasEffect =
      this.#view.waiting.length === 0 && this.#choicesTo(square).some(({ effects }) => effects.length > 0);
    if (!hasEffect || square === this.#previewed) return this.moveTo(square);
    this.#previewed = square;
    this.#drawSquares();
  }

  /** @param {Square} square */
  async moveTo(square) {
    const choices = this.#choicesTo(square);
    const corner = cornerOf(square, this.flipped);
    const choice =
      choices.length > 1 ? await pickPromotion(this.element, choices, this.#view.side, corner) : choices[0];
    if (choice) await this.#session.step(choice);
    else this.draw();
  }

  draw() {
    const { view, game, flipped } = this.#session;
    const undone = journeysTo(this.#view).map(({ from, to }) => ({ from: to, to: from }));
    const selected = view === this.#view ? this.selected : null;
    this.#view = view;
    this.element.classList.toggle("plain", game.plainBoard);
    this.squares.face(flipped);
    this.men.show(view.men, flipped, [...journeysTo(view), ...undone]);
    for (const { square } of view.men) this.men.at(square)?.classList.toggle("waiting", view.waiting.includes(square));
    this.select(selected);
  }

  /** @param {Square | null} square */
  #choicesTo(square) {
    return this.#session.choices.filter(({ from, to }) => from === this.selected && to === square);
  }

  get #considered() {
    return this.#choicesTo(this.#visited)[0] ?? this.#choicesTo(this.#previewed)[0];
  }

  #drawSquares() {
    const { view, choices } = this.#session;
    for (const [square, cell] of this.squares.cells) {
      const man = view.men.find((standing) => standing.square === square);
      const [choice] = this.#choicesTo(square);
      const states = {
        occupied: man !== undefined,
        movable: choices.some(({ from }) => from === square),
        selected: square === this.selected,
        last: square === view.last?.from || square === view.last?.to,
        checked: square === view.check?.king,
        target: choice !== undefined,
        potent: choice !== undefined && view.waiting.length === 0 && choice.effects.length > 0,
        leap: choice?.isLeap === true,
        visited: square === this.#considered?.to,
      };
      for (const [state, holds] of Object.entries(states)) cell.classList.toggle(state, holds);
      const label = [square, man && nameOf(man), states.checked && "in check", choice && "legal target"];
      cell.ariaLabel = label.filter(Boolean).join(", ");
      cell.ariaSelected = String(states.selected);
    }
    this.#drawMarks();
    this.#onConsider(this.#considered, this.#considered?.to === this.#previewed);
  }

  #drawMarks() {
    const { view, task } = this.#session;
    const considered = this.#considered;
    this.#marks.clear(this.flipped);
    const stage = task?.kind === "lesson" ? "considered" : "made";
    if (view.last && (!considered || view.waiting.length > 0)) this.#marks.action(view.last, stage);
    // A considered move takes the place of the threats, but colour alone must not show the check.
    if (view.check) this.#marks.check(considered ? { ...view.check, threats: [] } : view.check);
    if (considered) return this.#marks.action(considered, "considered");
    if (!this.selected) this.#marks.advice(this.#analyst.progress?.lines ?? []);
  }
}
