// Tells EPD from PGN and from a plain FEN, by the text, and refuses a file that is too large.

/** @import { Catalogue, Format } from "./types.js" */

const SAMPLE_BYTES = 65_536;
const POSITION = /^([\w~]+\/){7}[\w~]+\s/;
const OPERATION = /;|\s(am|bm|dm|id|c0|pv|variant)\s/i;

/** @param {string} text What was typed for a FEN. */
export function isEpdLine(text) {
  return POSITION.test(text.trim()) && OPERATION.test(text.trim().replace(/;$/, ""));
}

/**
 * @param {Blob} bytes A file, or text that was typed.
 * @returns {Promise<Format>}
 */
export async function formatOf(bytes) {
  if (bytes instanceof File && /\.epd$/i.test(bytes.name)) return "epd";
  // A position is ASCII, so this finds it in any encoding, UTF-16 too.
  const sample = (await bytes.slice(0, SAMPLE_BYTES).text()).replaceAll(/[^ -~\t\r\n]/g, "");
  const lines = sample.split(/[\r\n]/).map((line) => line.trim());
  return POSITION.test(lines.find((line) => line && !line.startsWith("#")) ?? "") ? "epd" : "pgn";
}

/**
 * @param {Blob} bytes
 * @param {string} kind
 * @param {Catalogue} catalogue
 */
export function checkSize({ size }, kind, { maxBytes }) {
  if (size > maxBytes) throw new Error(`The ${kind} is larger than the limit of ${maxBytes / 2 ** 20} MB.`);
}
