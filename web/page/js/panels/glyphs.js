// The signs for PGN's numeric annotation glyphs. Signs that common fonts lack are replaced by common ones.

import { html } from "../dom.js";

const MOVE_MARKS = ["!", "?", "!!", "??", "!?", "?!"];

/** @type {Record<number, [string, string]>} */
const SIGNS = {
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
  return nag - 1 in MOVE_MARKS;
}

/** @param {number} nag */
export function glyphOf(nag) {
  const paired = PAIRED_SIGNS[nag - (nag % 2)];
  const ofSide = paired && [paired[0], `${nag % 2 === 0 ? "White" : "Black"} ${paired[1]}`];
  const [sign, title = "A glyph that has no sign"] = SIGNS[nag] ?? ofSide ?? [`$${nag}`];
  return MOVE_MARKS[nag - 1] ?? html("span", { title }, ` ${sign}`);
}
