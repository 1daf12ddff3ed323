// What is drawn over and under the men: rectangles, arrows and badges. One unit is one square.

import { svg } from "../dom.js";
import { cornerOf } from "./geometry.js";

/** @import { Action, BestLine, Check, Rectangle, Square } from "../types.js" */

const ARROW_WIDTH = { best: 0.17, other: 0.09, effect: 0.07 };

export class Marks {
  under = svg("svg", { class: "marks", viewBox: "0 0 8 8", "aria-hidden": "true" });
  over = svg("svg", { class: "marks over", viewBox: "0 0 8 8", "aria-hidden": "true" });
  #flipped = false;

  /** @param {boolean} flipped */
  clear(flipped) {
    this.#flipped = flipped;
    this.under.replaceChildren();
    this.over.replaceChildren();
  }

  /**
   * A move that is being considered or taught shows every rectangle. One that was made shows those that acted.
   * @param {Action} action
   * @param {"considered" | "made"} stage
   */
  action({ rectangles, effects }, stage) {
    for (const rectangle of rectangles) {
      const acts = effects.some(({ from }) => rectangle.coSquares.includes(from));
      if (acts || stage === "considered") this.#rectangle(rectangle, stage);
    }
    for (const { kind, from, to } of effects) {
      if (from !== to) this.#arrow(from, to, ARROW_WIDTH.effect, "transport");
      // A man that is overloaded already wears that badge.
      if (kind !== "overloaded" || stage === "considered") this.#badge(to, kind, "effect");
    }
  }

  /** @param {Check} check */
  check({ king, threats }) {
    for (const { from, to, rectangles } of threats) {
      this.#arrow(from, to, ARROW_WIDTH.effect, "threat");
      for (const rectangle of rectangles) this.#rectangle(rectangle, "threat");
    }
    this.#badge(king, "check", "threat");
  }

  /** @param {BestLine[]} lines */
  advice(lines) {
    for (const [rank, { turns }] of lines.entries()) {
      const [move = "", ...placements] = turns[0]?.turn.split(",") ?? [];
      const isBest = rank === 0;
      /** @type {(step: string, width: number, style: string) => void} */
      const draw = (step, width, style) => this.#arrow(step.slice(0, 2), step.slice(2, 4), width, style);
      draw(move, isBest ? ARROW_WIDTH.best : ARROW_WIDTH.other, isBest ? "advice best" : "advice");
      for (const step of isBest ? placements : []) draw(step, ARROW_WIDTH.effect, "advice placement");
    }
  }

  /** @param {Square} square */
  #centre(square) {
    const { x, y } = cornerOf(square, this.#flipped);
    return { x: x + 0.5, y: y + 0.5 };
  }

  /**
   * @param {Rectangle} rectangle
   * @param {string} style
   */
  #rectangle({ man, partner, coSquares }, style) {
    const [a, b] = [this.#centre(man), this.#centre(partner)];
    const frames = coSquares.map((square) => {
      const { x, y } = cornerOf(square, this.#flipped);
      const frame = { x: x + 0.05, y: y + 0.05, width: 0.9, height: 0.9, rx: 0.1 };
      return svg("rect", { class: "co-square", "data-square": square, ...frame });
    });
    const outline = svg("path", { class: "outline", d: `M${a.x} ${a.y}H${b.x}V${b.y}H${a.x}z` });
    const ring = svg("circle", { class: "partner", cx: b.x, cy: b.y, r: 0.45 });
    this.under.append(svg("g", { class: `rectangle ${style}` }, outline, ring, ...frames));
  }

  /**
   * @param {Square} from
   * @param {Square} to
   * @param {number} width
   * @param {string} style
   */
  #arrow(from, to, width, style) {
    const [a, b] = [this.#centre(from), this.#centre(to)];
    const tip = Math.hypot(b.x - a.x, b.y - a.y) - 0.12;
    const head = 0.16 + width * 1.4;
    const degrees = (Math.atan2(b.y - a.y, b.x - a.x) * 180) / Math.PI;
    const shaft = svg("path", { class: "shaft", d: `M0.25 0H${tip - head + 0.01}`, "stroke-width": width });
    const point = svg("path", { class: "point", d: `M${tip} 0l${-head} ${head * 0.62}v${-head * 1.24}z` });
    const transform = `translate(${a.x} ${a.y}) rotate(${degrees})`;
    this.over.prepend(svg("g", { class: `arrow ${style}`, transform }, shaft, point));
  }

  /**
   * @param {Square} square
   * @param {string} icon
   * @param {"effect" | "threat"} style
   */
  #badge(square, icon, style) {
    const { x, y } = cornerOf(square, this.#flipped);
    const transform = `translate(${x + (style === "threat" ? 0.2 : 0.8)} ${y + 0.2}) scale(0.012)`;
    const attributes = { class: `token ${style}`, transform, "data-square": square, "data-mark": icon };
    const symbol = svg("use", { href: `#${icon}`, x: -12, y: -12, width: 24, height: 24 });
    this.over.append(svg("g", attributes, svg("circle", { r: 15 }), symbol));
  }
}
