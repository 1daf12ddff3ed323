// Shows the rectangles, arrows and badges that the host has drawn as SVG.

import { svg } from "../dom.js";

/** @import { Marks } from "../types.js" */

export class MarkLayers {
  under = svg("svg", { class: "marks", viewBox: "0 0 800 800", "aria-hidden": "true" });
  over = svg("svg", { class: "marks over", viewBox: "0 0 800 800", "aria-hidden": "true" });

  /**
   * The markup comes from tools/diagram and holds none of the user's text.
   * @param {Marks[]} marks Later ones lie on top.
   * @param {boolean} flipped
   */
  show(marks, flipped) {
    const layer = (/** @type {keyof Marks} */ name) => marks.map((each) => each[name]).join("");
    this.under.innerHTML = layer("rectangles");
    this.over.innerHTML = layer("arrows") + layer("badges");
    for (const element of [this.under, this.over]) element.classList.toggle("flipped", flipped);
  }
}
