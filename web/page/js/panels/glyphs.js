// The signs for PGN's numeric annotation glyphs. Signs that common fonts lack are replaced by common ones.

import { html } from "../dom.js";
import { opposite } from "../study.js";

/** @import { Color } from "../types.js" */

/** @type {Record<number, [string, string]>} */
const SIGNS = {
  1: ["!", "A good move"],
  2: ["?", "A mistake"],
  3: ["!!", "A brilliant move"],
  4: ["??", "A blunder"],
  5: ["!?", "An interesting move"],
  6: ["?!", "A dubious move"],
  7: ["□", "A forced move"],
  8: ["□", "The only move"],
  10: ["=", "Level"],
  11: ["=", "Level and quiet"],
  12: ["=", "Level and lively"],
  13: ["∞", "Unclear"],
  14: ["+=", "White is slightly better"],
  15: ["=+", "Black is slightly better"],
  16: ["±", "White is better"],
  17: ["∓", "Black is better"],
  18: ["+−", "White is winning"],
  19: ["−+", "Black is winning"],
  20: ["+−−", "White has a crushing lead"],
  21: ["−−+", "Black has a crushing lead"],
  140: ["∆", "With the idea"],
  141: ["∇", "Aimed against"],
  142: ["≥", "Better is"],
  143: ["≤", "Worse is"],
  144: ["=", "As good is"],
  145: ["RR", "An editor's remark"],
  146: ["N", "A novelty"],
};

/** @type {Record<number, [string, string]>} These are for White. The next number is the same for Black. */
const PAIRED_SIGNS = {
  22: ["⊙", "is in zugzwang"],
  26: ["○", "has more space"],
  32: ["⟳", "leads in development"],
  36: ["↑", "has the initiative"],
  40: ["→", "has the attack"],
  44: ["=∞", "has compensation"],
  132: ["⇆", "has counterplay"],
  136: ["⊕", "is short of time"],
  138: ["⊕", "is very short of time"],
};

/** @param {number} nag */
export function isMoveMark(nag) {
  return nag >= 1 && nag <= 6;
}

/** @param {number} nag */
function isEvaluation(nag) {
  return nag >= 10 && nag <= 21;
}

/**
 * @param {number} nag
 * @returns {[string, string]}
 */
function entryOf(nag) {
  const paired = PAIRED_SIGNS[nag - (nag % 2)];
  if (paired) return [paired[0], `${nag % 2 === 0 ? "White" : "Black"} ${paired[1]}`];
  return SIGNS[nag] ?? [`$${nag}`, "A glyph that has no sign"];
}

/** @param {number} nag */
export function signOf(nag) {
  return entryOf(nag)[0];
}

/** @param {number} nag */
export function meaningOf(nag) {
  return entryOf(nag)[1];
}

/** @param {number} nag */
export function glyphOf(nag) {
  return isMoveMark(nag) ? signOf(nag) : html("span", { title: meaningOf(nag) }, ` ${signOf(nag)}`);
}

/**
 * The glyphs that can be given to a move: on the move, on the position, and other remarks.
 * @param {Color} mover
 */
export function offeredGlyphs(mover) {
  /** @type {(nag: number, side: Color) => number} */
  const of = (nag, side) => (side === "white" ? nag : nag + 1);
  const remarks = [32, 36, 40, 44, 132, 138].map((nag) => of(nag, mover));
  return [...[3, 1, 5, 6, 2, 4, 7, of(22, opposite(mover))], ...[18, 16, 14, 10, 13, 15, 17, 19], ...remarks, 140, 146];
}

/**
 * Adds a glyph or takes it away. A move has one move mark, which comes first, and one evaluation.
 * @param {number[]} nags
 * @param {number} nag
 */
export function toggledGlyph(nags, nag) {
  if (nags.includes(nag)) return nags.filter((other) => other !== nag);
  const isRival = [isMoveMark, isEvaluation].find((isOfKind) => isOfKind(nag));
  const others = nags.filter((other) => !isRival?.(other));
  return isMoveMark(nag) ? [nag, ...others] : [...others, nag];
}
