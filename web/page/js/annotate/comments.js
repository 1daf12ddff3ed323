// What a move's comments hold: words for the reader, and commands such as `[%clk 0:01:00]` for programs.

/** @typedef {string} Shape An arrow or a circle as PGN writes it: a colour's letter and squares, `Ge2e4` or `Rd5`. */

const COMMAND = /\[%[^[\]]*\]/g;
const SHAPES = /\[%c[as]l(?:\s([^[\]]*))?\]/g;

/**
 * The comments without their commands, each on a line of its own.
 * @param {string[]} comments
 */
export function wordsOf(comments) {
  const texts = comments.map((comment) => comment.replaceAll(COMMAND, "").trim());
  return texts.filter(Boolean).join("\n");
}

/**
 * Typed text as a PGN reader would give it back. What looks like a command gets a space, so that it stays text.
 * @param {string} typed
 */
export function tidied(typed) {
  const text = typed.toWellFormed().replaceAll(/[^\P{Cc}\n\t]/gu, " ");
  const lines = text.split("\n").map((line) => line.trimEnd());
  return lines
    .join("\n")
    .trim()
    .replaceAll(COMMAND, (command) => `[ ${command.slice(1)}`);
}

/**
 * The comments with other words, and the same commands.
 * @param {string[]} comments
 * @param {string} typed
 */
export function withWords(comments, typed) {
  const commands = comments.map((comment) =>
    wordsOf([comment]) ? (comment.match(COMMAND)?.join(" ") ?? "") : comment,
  );
  return [tidied(typed), ...commands].filter(Boolean);
}

/**
 * @param {string[]} comments
 * @returns {Shape[]}
 */
export function shapesOf(comments) {
  const lists = comments.flatMap((comment) => [...comment.matchAll(SHAPES)]);
  return [...new Set(lists.flatMap(([, list = ""]) => list.match(/[^\s,]+/g) ?? []))];
}

/** @param {Shape} shape */
export function isCircle(shape) {
  return shape.length === 3;
}

/**
 * The comments with other shapes, which get a comment of their own, as on lichess.
 * @param {string[]} comments
 * @param {Shape[]} shapes
 */
export function withShapes(comments, shapes) {
  const lists = { csl: shapes.filter(isCircle), cal: shapes.filter((shape) => !isCircle(shape)) };
  const commands = Object.entries(lists).map(([name, list]) => (list.length > 0 ? `[%${name} ${list.join(",")}]` : ""));
  const others = comments.map((comment) => comment.replaceAll(SHAPES, "").trim());
  return [...others, commands.join("")].filter(Boolean);
}

/**
 * Drawing a shape again removes it, and drawing it in another colour recolours it.
 * @param {Shape[]} shapes
 * @param {Shape} drawn
 */
export function toggled(shapes, drawn) {
  const others = shapes.filter((shape) => shape.slice(1) !== drawn.slice(1));
  return shapes.includes(drawn) ? others : [...others, drawn];
}
