// A lesson for each game. A game that has none is not offered under Learn.

import { CHESS, CONVERSION, OVERLOAD, TRANSCHESS } from "./chess.js";
import { CHATURANGA, SHATRANJ, SHATRANJ_LEAP } from "./shatranj.js";

/** @import { View } from "../types.js" */

/**
 * @typedef {object} Step
 * @property {string} title
 * @property {string} fen
 * @property {string} text The rule, and then what to do.
 * @property {string} answer In coordinates.
 * @property {(after: View) => boolean} [accepts] Whether another move will do as well.
 * @property {string} hint Said after a wrong move.
 * @property {string} praise Said after the right one.
 */

/** @typedef {{ topics: string, steps: Step[] }} Lesson */

/** @type {Record<string, Lesson>} */
export const LESSONS = {
  shatranj: SHATRANJ,
  "shatranj-leap": SHATRANJ_LEAP,
  chaturanga: CHATURANGA,
  chess: CHESS,
  conversion: CONVERSION,
  overload: OVERLOAD,
  transchess: TRANSCHESS,
};
