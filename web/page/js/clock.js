// The players' times. Each move keeps what its player had left, as PGN's `[%clk]`, so taking it back restores that.

/** @import { Clock } from "./storage/keys.js" */
/** @import { Ply, Study } from "./study.js" */
/** @import { Color } from "./types.js" */

const STAMP = /^\[%clk (\d+):(\d\d):(\d\d(?:\.\d)?)\]$/;

/** @param {string} comment */
export function isStamp(comment) {
  return STAMP.test(comment);
}

/** @param {number} milliseconds */
function partsOf(milliseconds) {
  const tenths = Math.floor(Math.max(milliseconds, 0) / 100);
  const padded = (/** @type {number} */ count) => String(Math.floor(count) % 60).padStart(2, "0");
  return [String(Math.floor(tenths / 36_000)), padded(tenths / 600), padded(tenths / 10), String(tenths % 10)];
}

/**
 * `4:07`, and in the last ten seconds `0:07.3`.
 * @param {number} milliseconds
 */
export function printedTime(milliseconds) {
  const [hours, minutes, seconds, tenths] = partsOf(milliseconds);
  const whole = hours === "0" ? `${Number(minutes)}:${seconds}` : `${hours}:${minutes}:${seconds}`;
  return milliseconds < 10_000 ? `${whole}.${tenths}` : whole;
}

/**
 * @param {Ply} ply
 * @param {number} milliseconds
 */
export function stamp(ply, milliseconds) {
  const [hours, minutes, seconds, tenths] = partsOf(milliseconds);
  ply.after = [...ply.after.filter((comment) => !isStamp(comment)), `[%clk ${hours}:${minutes}:${seconds}.${tenths}]`];
}

/**
 * What a side had left after its last move up to `end`.
 * @param {Ply} end
 * @param {Color} side
 * @returns {number | undefined}
 */
export function stampedTime(end, side) {
  for (let ply = end; ply.parent; ply = ply.parent) {
    const [, hours, minutes, seconds] = (ply.side !== side && STAMP.exec(ply.after.find(isStamp) ?? "")) || [];
    if (seconds) return Math.round(1000 * (3600 * Number(hours) + 60 * Number(minutes) + Number(seconds)));
  }
}

/**
 * @param {Study} study
 * @param {Clock} clock
 * @param {Color} side
 */
export function timeLeft(study, clock, side) {
  const end = study.root.end();
  return (stampedTime(end, side) ?? clock.start) - (side === end.side ? clock.spent : 0);
}
