// The arrows and circles of the position on the board. The host draws them, and each is asked for only once.

import * as api from "../api.js";
import { svg } from "../dom.js";
import { annotate, canAnnotate } from "../edits.js";
import { showError } from "../messages.js";
import { shapesOf, toggled, withShapes } from "./comments.js";

/** @import { Session } from "../session.js" */
/** @import { Shape } from "./comments.js" */

export class Shapes {
  element = svg("svg", { id: "shapes", class: "marks", viewBox: "0 0 800 800", "aria-hidden": "true" });
  /** @type {Shape[]} Drawn during a game or a task. They last until the position changes, and are not saved. */
  #sketches = [];
  /** @type {Shape | null} The one that is being drawn. */
  #unfinished = null;
  /** @type {Map<Shape, string>} The markup comes from tools/diagram and holds none of the user's text. */
  #markup = new Map();
  /** @type {Set<Shape>} */
  #awaited = new Set();
  #shown = "";
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    let { ply } = session;
    session.watch(() => {
      if (ply !== session.ply || canAnnotate(session)) this.#sketches = [];
      ply = session.ply;
      this.#draw();
    });
  }

  /** A task hides the saved shapes, which may give its answer away. */
  get current() {
    return canAnnotate(this.#session) ? shapesOf(this.#session.ply.after) : this.#sketches;
  }

  /** @param {Shape | null} shape */
  preview(shape) {
    this.#unfinished = shape;
    this.#draw();
  }

  /** @param {Shape} shape */
  async toggle(shape) {
    await this.#change((shapes) => toggled(shapes, shape));
    if (this.#unfinished === shape) this.preview(null);
  }

  clear() {
    return this.#change(() => []);
  }

  clearSketches() {
    this.#sketches = [];
    this.#draw();
  }

  /** @param {(shapes: Shape[]) => Shape[]} change */
  async #change(change) {
    const session = this.#session;
    if (canAnnotate(session)) {
      await annotate(session, ({ after }) => ({ after: withShapes(after, change(shapesOf(after))) }));
    } else {
      this.#sketches = change(this.#sketches);
      this.#draw();
    }
  }

  #draw() {
    const shapes = [...new Set([...this.current, this.#unfinished ?? []].flat())];
    const markup = shapes.map((shape) => this.#markup.get(shape) ?? "").join("");
    if (markup !== this.#shown) this.element.innerHTML = markup;
    this.#shown = markup;
    this.element.classList.toggle("flipped", this.#session.flipped);
    const missing = shapes.filter((shape) => !this.#markup.has(shape) && !this.#awaited.has(shape));
    if (missing.length > 0) this.#fetch(missing).catch(showError);
  }

  /** @param {Shape[]} shapes */
  async #fetch(shapes) {
    for (const shape of shapes) this.#awaited.add(shape);
    try {
      const drawn = await api.shapes(shapes);
      for (const [index, shape] of shapes.entries()) this.#markup.set(shape, drawn[index] ?? "");
    } finally {
      for (const shape of shapes) this.#awaited.delete(shape);
    }
    this.#draw();
  }
}
