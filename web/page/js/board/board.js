// The board: what is selected, what is being considered, and how that is drawn.

import { part } from "../dom.js";
import { premovesOf, staysOn } from "../premove.js";
import { cornerOf } from "./geometry.js";
import { MarkLayers } from "./marks.js";
import { nameOf, Pieces } from "./pieces.js";
import { followPointer } from "./pointer.js";
import { pickPromotion } from "./promotion.js";
import { Squares } from "./squares.js";

/** @import { Analyst } from "../analyst.js" */
/** @import { Session } from "../session.js" */
/** @import { Choice, Square, View } from "../types.js" */

/** @param {View} view */
function movesTo({ last }) {
  return last ? [last, ...last.effects] : [];
}

export class Board {
  element = part("board");
  pieces = new Pieces();
  squares = new Squares(
    (square) => this.visit(square),
    (square) => (this.isTarget(square) ? this.moveTo(square) : this.pick(square === this.selected ? null : square)),
  );
  /** @type {Square | null} */
  selected = null;
  /** @type {Square | null} Under the pointer or the keyboard's cursor. */
  #visited = null;
  /** @type {Square | null} A target that a finger has tapped once. */
  #previewed = null;
  /** @type {Choice[]} The user's moves, or premoves while the engine thinks. */
  #choices = [];
  #marks = new MarkLayers();
  #picker = new AbortController();
  #dropPiece;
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
    this.element.append(this.squares.element, this.#marks.under, this.pieces.element, this.#marks.over);
    this.#dropPiece = followPointer(this);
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

  /** @param {Square | null} square The user has pressed it. If that selects nothing, it cancels the premove. */
  pick(square) {
    this.select(square);
    if (!this.selected && this.#session.premove) this.#session.setPremove(null);
  }

  /** @param {Square | null} square Anything but a piece that the user may move selects nothing. */
  select(square) {
    const { view, canPremove } = this.#session;
    const isOurs = view.pieces.some((piece) => piece.square === square && (piece.color === view.side) !== canPremove);
    const selected = view.waiting[0] ?? (isOurs && this.#choices.length > 0 ? square : null);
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
    if (this.#session.canPremove) {
      this.selected = null;
      return this.#session.setPremove(choices[0] ?? null);
    }
    const corner = cornerOf(square, this.flipped);
    this.#picker = new AbortController();
    const pick = () => pickPromotion(this.element, choices, this.#view.side, corner, this.#picker.signal);
    const choice = choices.length > 1 ? await pick() : choices[0];
    if (choice) await this.#session.step(choice);
    else this.draw();
  }

  draw() {
    const { view, game, flipped, canPremove, ply, match, isPlaying } = this.#session;
    this.#choices = canPremove ? premovesOf(view) : this.#session.choices;
    // A piece that the user has picked up stays in hand while the engine replies and a premove is played.
    const isNext = isPlaying && Boolean(match?.engine) && ply.parent?.view === this.#view;
    const isKept = view === this.#view || (isNext && staysOn(this.selected, this.#view, view));
    // A move that the user has begun is called off when it can no longer be made, as when the flag falls.
    if (!isKept || this.#choices.length === 0) this.#dropPiece();
    if (view !== this.#view || this.#choices.length === 0) this.#picker.abort();
    const undone = movesTo(this.#view).map(({ from, to }) => ({ from: to, to: from }));
    const selected = isKept ? this.selected : null;
    this.#view = view;
    this.element.classList.toggle("plain", game.plainBoard);
    this.element.classList.toggle("premoving", canPremove);
    this.squares.face(flipped);
    this.pieces.show(view.pieces, flipped, [...movesTo(view), ...undone]);
    for (const { square } of view.pieces)
      this.pieces.at(square)?.classList.toggle("waiting", view.waiting.includes(square));
    this.select(selected);
  }

  /** @param {Square | null} square */
  #choicesTo(square) {
    return this.#choices.filter(({ from, to }) => from === this.selected && to === square);
  }

  get #considered() {
    return this.#choicesTo(this.#visited)[0] ?? this.#choicesTo(this.#previewed)[0];
  }

  #drawSquares() {
    const { view, premove } = this.#session;
    const planned = typeof premove?.move === "object" ? [premove.move.from, premove.move.to] : [];
    for (const [square, cell] of this.squares.cells) {
      const piece = view.pieces.find((standing) => standing.square === square);
      const [choice] = this.#choicesTo(square);
      const states = {
        occupied: piece !== undefined,
        movable: this.#choices.some(({ from }) => from === square),
        premove: planned.includes(square),
        selected: square === this.selected,
        last: square === view.last?.from || square === view.last?.to,
        checked: square === view.check?.king,
        target: choice !== undefined,
        effective: choice !== undefined && view.waiting.length === 0 && choice.effects.length > 0,
        leap: choice?.isLeap === true,
        visited: square === this.#considered?.to,
      };
      for (const [state, holds] of Object.entries(states)) cell.classList.toggle(state, holds);
      const label = [square, piece && nameOf(piece), states.checked && "in check", choice && "legal target"];
      if (states.premove) label.push("premove");
      cell.ariaLabel = label.filter(Boolean).join(", ");
      cell.ariaSelected = String(states.selected);
    }
    this.#drawMarks();
    this.#onConsider(this.#considered, this.#considered?.to === this.#previewed);
  }

  #drawMarks() {
    const { view, task } = this.#session;
    const considered = this.#considered;
    const lines = this.selected ? [] : (this.#analyst.progress?.lines ?? []);
    const marks = lines.map((line) => line.marks).reverse();
    const last = task?.kind === "lesson" ? view.lessonMarks : view.last?.marks;
    if (last && (!considered || view.waiting.length > 0)) marks.push(last);
    // A considered move hides the threats. The badge stays, so that colour alone never shows the check.
    if (view.check) marks.push(considered ? { ...view.check.marks, rectangles: "", arrows: "" } : view.check.marks);
    if (considered) marks.push(considered.marks);
    this.#marks.show(marks, this.flipped);
  }
}
