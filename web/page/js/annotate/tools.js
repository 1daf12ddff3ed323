// The three tools of the Annotate panel: the comment's fields, the glyphs and the pen's colours.

import { button, capitalised, html } from "../dom.js";
import { annotate, setAnnotations } from "../edits.js";
import { meaningOf, offeredGlyphs, signOf, toggledGlyph } from "../panels/glyphs.js";
import { moveNumber } from "../study.js";
import { isCircle, tidied, withWords, wordsOf } from "./comments.js";
import { COLORS } from "./pen.js";

/** @import { Session } from "../session.js" */
/** @import { Ply } from "../study.js" */
/** @import { Shape } from "./comments.js" */
/** @import { Pen } from "./pen.js" */
/** @import { Shapes } from "./shapes.js" */

/** Storing and drawing a large study at every key would slow typing down. */
const TYPING_MS = 300;

/** @param {Ply} ply */
function nameOf(ply) {
  return ply.parent ? `${moveNumber(ply.count)} ${ply.san}` : "the starting position";
}

/**
 * The game gets every key as it is typed, so there is nothing to confirm or to lose.
 * @param {Session} session
 * @param {"before" | "after"} place
 */
function commentField(session, place) {
  const field = html("textarea", { rows: place === "after" ? 3 : 1, dir: "auto" });
  let { study, ply } = session;
  let timer = 0;
  let isStored = true;
  function storeSoon() {
    clearTimeout(timer);
    if (isStored) return;
    timer = window.setTimeout(() => {
      isStored = true;
      session.act(() => {});
    }, TYPING_MS);
  }
  field.addEventListener("input", () => {
    setAnnotations(study, ply, { [place]: withWords(ply[place], field.value) }, place);
    isStored = false;
    storeSoon();
  });
  // The next key may be the shortcut for Undo, which must know of this text.
  field.addEventListener("keydown", ({ key }) => key === "Escape" && session.act(() => {}));
  // Drawing the moves anew while one of them is pressed would lose its click.
  window.addEventListener("pointerdown", () => clearTimeout(timer), { capture: true });
  for (const type of ["pointerup", "pointercancel"]) {
    window.addEventListener(type, storeSoon, { capture: true });
  }
  session.watch(() => {
    const words = wordsOf(session.ply[place]);
    if (ply !== session.ply || words !== tidied(field.value)) field.value = words;
    ({ study, ply } = session);
    field.placeholder = `Comment ${place === "after" ? "on" : "before"} ${nameOf(ply)}`;
    field.ariaLabel = field.placeholder;
    // PGN tells a comment before a move from one after the last only at the start of a variation.
    field.hidden =
      place === "before" && words === "" && !field.matches(":focus") && (ply.parent?.children[0] ?? ply) === ply;
  });
  return field;
}

/** @param {Session} session */
export function commentTool(session) {
  return html("div", { id: "comment-tool" }, commentField(session, "before"), commentField(session, "after"));
}

/** @param {Session} session */
export function glyphTool(session) {
  const offered = (/** @type {Ply} */ ply) => offeredGlyphs(ply.parent?.side ?? ply.side);
  const buttons = offered(session.ply).map((_, index) => button({ class: "small" }, () => toggle(index)));

  /** @param {number} index */
  function toggle(index) {
    const nag = offered(session.ply)[index] ?? 0;
    if (session.ply.parent) annotate(session, ({ nags }) => ({ nags: toggledGlyph(nags, nag) }));
  }

  const note = html("p", {}, "A glyph belongs to a move. Go to one first.");
  session.watch(() => {
    const { ply } = session;
    note.hidden = ply.parent !== null;
    for (const [index, nag] of offered(ply).entries()) {
      const element = buttons[index];
      if (!element) continue;
      if (element.title !== meaningOf(nag)) element.textContent = signOf(nag);
      element.title = meaningOf(nag);
      element.ariaLabel = meaningOf(nag);
      element.ariaPressed = String(ply.nags.includes(nag));
      element.ariaDisabled = String(!ply.parent);
    }
  });
  return html("div", { id: "glyph-tool" }, note, html("div", { role: "group", "aria-label": "Glyphs" }, ...buttons));
}

/** @param {Shape} shape */
function inWords(shape) {
  const color = Object.entries(COLORS).find(([letter]) => shape.startsWith(letter))?.[1] ?? COLORS.G;
  const [from, to] = [shape.slice(1, 3), shape.slice(3)];
  return isCircle(shape) ? `${color} circle on ${from}` : `${color} arrow from ${from} to ${to}`;
}

/**
 * @param {Session} session
 * @param {Shapes} shapes
 * @param {Pen} pen
 */
export function drawTool(session, shapes, pen) {
  const swatches = Object.entries(COLORS).map(([letter, name]) => {
    const swatch = html("input", { type: "radio", name: "pen", class: name, title: capitalised(name) });
    swatch.checked = letter === pen.color;
    swatch.addEventListener("change", () => {
      pen.color = letter;
    });
    return swatch;
  });
  const colors = html("div", { role: "radiogroup", "aria-label": "Colour" }, ...swatches);
  const clear = button({ class: "small" }, () => shapes.clear(), "Clear all");
  const hint = html("p", {}, "Drag for an arrow, tap for a circle, repeat to erase.");
  const list = html("p", { id: "shape-list", role: "status" });
  session.watch(() => {
    const text = capitalised(shapes.current.map(inWords).join(", "));
    if (list.textContent !== text) list.textContent = text;
    clear.ariaDisabled = String(text === "");
  });
  return html("div", { id: "draw-tool" }, html("div", {}, colors, clear), hint, list);
}
