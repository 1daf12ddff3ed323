// The move list: the main line in two columns, broken by its comments and variations.

import { shapesOf, wordsOf } from "../annotate/comments.js";
import { button, html, part } from "../dom.js";
import { moveNumber, printedResult } from "../study.js";
import { glyphOf, isMoveMark } from "./glyphs.js";
import { endingOf } from "./status.js";

/** @import { Session } from "../session.js" */
/** @import { Ply } from "../study.js" */

/** A long line that ends within a sentence was only wrapped by the program that wrote the file. */
const WRAPPING = /\n(?<=[^\n]{40}[^\n.!?:]\n)(?!\n)|\n(?<!\n\n)(?=\p{Ll}{2})/gu;

/**
 * SAN, with its effects set apart.
 * @param {string} san
 */
export function sanParts(san) {
  const [move = "", ...effects] = san.split("/");
  return [move, ...effects.flatMap((effect) => [html("wbr"), html("span", { class: "effect" }, `/${effect}`)])];
}

/** @param {string[]} comments */
function commentsOf(comments) {
  const text = wordsOf(comments).replaceAll(WRAPPING, " ");
  return text ? [html("span", { class: "comment", dir: "auto" }, text)] : [];
}

/** @param {Ply} ply */
function alternativesTo(ply) {
  const [main, ...others] = ply.parent?.children ?? [];
  return main === ply ? others : [];
}

class MoveList {
  /** @type {Map<Ply, HTMLElement>} */
  buttons = new Map();
  element = html("div", { class: "sheet" });
  #session;
  /** @type {Map<Ply | undefined, number>} The glyphs that a review gave. They are not saved with the game. */
  #verdicts;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    const { root, result } = session.study;
    const plies = root.end().path();
    this.#verdicts = new Map(session.mistakes.map(({ index, nag }) => [plies[index], nag]));
    let isRowOpen = false;
    /** @param {HTMLElement[]} notes */
    const interrupt = (notes) => {
      if (notes.length === 0) return;
      this.element.append(html("div", { class: "notes" }, ...notes));
      isRowOpen = false;
    };

    interrupt(commentsOf(root.after));
    for (const ply of plies) {
      const isWhites = ply.side === "black";
      interrupt(commentsOf(ply.before));
      if (!isRowOpen) this.element.append(html("span", { class: "number" }, String(Math.ceil(ply.count / 2))));
      if (!isRowOpen && !isWhites) this.element.append(html("span", { class: "gap" }, "…"));
      this.element.append(this.#button(ply, ""));
      isRowOpen = isWhites;
      interrupt([...commentsOf(ply.after), ...alternativesTo(ply).map((other) => this.#variation(other))]);
    }
    if (result !== "*") {
      const score = html("strong", {}, printedResult(result));
      this.element.append(html("p", { class: "result" }, score, endingOf(session)));
    }
  }

  /**
   * @param {Ply} ply
   * @param {string} number
   */
  #button(ply, number) {
    const verdict = this.#verdicts.get(ply);
    const nags = verdict && !ply.nags.some(isMoveMark) ? [verdict, ...ply.nags] : ply.nags;
    const label = [html("span", { class: "count" }, number), ...sanParts(ply.san), ...nags.map(glyphOf)];
    const element = button({ class: "move", tabindex: -1 }, () => this.#session.go(() => ply), ...label);
    element.classList.toggle("drawn-on", shapesOf(ply.after).length > 0);
    this.buttons.set(ply, element);
    return element;
  }

  /** @param {Ply} first */
  #variation(first) {
    const element = html("div", { class: "variation" });
    let needsNumber = true;
    for (let ply = /** @type {Ply | undefined} */ (first); ply; ply = ply.children[0]) {
      const number = needsNumber || ply.side === "black" ? moveNumber(ply.count) : "";
      const notes = [...commentsOf(ply.after), ...alternativesTo(ply).map((other) => this.#variation(other))];
      element.append(...commentsOf(ply.before), this.#button(ply, number), ...notes);
      needsNumber = notes.length > 0;
    }
    return element;
  }
}

/** @param {Session} session */
export function wireMoves(session) {
  const box = part("moves");
  let list = new MoveList(session);
  let shown = { study: session.study, revision: -1, review: session.review };
  // scrollIntoView is not used, because on a phone it would scroll the page too.
  function centre() {
    const current = list.buttons.get(session.ply);
    box.scrollTop = current ? current.offsetTop - box.clientHeight / 2 + current.offsetHeight / 2 : 0;
  }
  session.watch(() => {
    const { study, review } = session;
    if (study !== shown.study || study.revision !== shown.revision || review !== shown.review) {
      shown = { study, revision: study.revision, review };
      list = new MoveList(session);
      box.replaceChildren(list.element);
    }
    box.querySelector("[aria-current]")?.removeAttribute("aria-current");
    list.buttons.get(session.ply)?.setAttribute("aria-current", "step");
    centre();
  });
  new ResizeObserver(centre).observe(box);
}
