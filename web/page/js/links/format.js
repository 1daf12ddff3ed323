// What a link carries, to and from the fragment of its address: `v1.DATA.z`. DATA is a `LinkData` as JSON, compressed
// by zlib, whose checksum finds damage, and written in base64url. Optional fields may be added. Any other change takes
// a new number, and must go on reading this one.

/** @import { Color } from "../types.js" */

/**
 * @typedef {object} LinkData
 * @property {string} pgn Of chess, unless a tag names another game.
 * @property {number} [at] The node on the board, counted breadth first; the start if there is none.
 * @property {boolean} [flipped]
 * @property {string} [problem] A line of EPD, which is opened in place of `pgn`.
 * @property {string} [ending] Why the game ended, if not by the rules.
 * @property {{ id: string, side: Color }} [match] In a game by link: which game, and the receiver's side.
 * @property {boolean} [offersDraw] In a game by link.
 */

const VERSION = "1";
/** Programs that find links in text leave out a last `-` or `_`. This also shows whether a link is whole. */
const END = ".z";
const MAX_CHARACTERS = 60_000;
const MAX_BYTES = 500_000;
const MAX_ENDING_CHARACTERS = 200;

const DAMAGED = "This link is damaged. Ask for it again.";
const CUT_SHORT = "This link is cut short. Copy all of it, or ask for it again.";
const TOO_LARGE = "This link holds more than a link may. Ask for the game as PGN.";

/**
 * @param {LinkData} link
 * @returns {Promise<string>}
 */
export async function encode(link) {
  const json = new Blob([JSON.stringify(link)]);
  const packed = await new Response(json.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  const fragment = `v${VERSION}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}${END}`;
  if (json.size > MAX_BYTES || fragment.length > MAX_CHARACTERS) {
    throw new Error("This game is too large for a link. Save it as PGN.");
  }
  return fragment;
}

/**
 * @param {string} data
 * @returns {Promise<string | null>} Nothing if it is too large.
 */
async function inflate(data) {
  const packed = Uint8Array.from(atob(data.replaceAll("-", "+").replaceAll("_", "/")), (byte) => byte.charCodeAt(0));
  const reader = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate")).getReader();
  const chunks = [];
  for (let size = 0; size <= MAX_BYTES; ) {
    const { value } = await reader.read();
    if (!value) return new Blob(chunks).text();
    chunks.push(value);
    size += value.length;
  }
  await reader.cancel();
  return null;
}

/**
 * @param {Partial<Record<keyof LinkData, any>>} link
 * @returns {link is LinkData}
 */
function isWellFormed(link) {
  const { pgn, at = 0, flipped = false, ending = "", match } = link;
  const isMatch = match === undefined || (typeof match?.id === "string" && ["white", "black"].includes(match.side));
  const areTexts = typeof pgn === "string" && typeof ending === "string" && ending.length <= MAX_ENDING_CHARACTERS;
  return areTexts && Number.isInteger(at) && typeof flipped === "boolean" && isMatch;
}

/**
 * @param {string} fragment Without its `#`.
 * @returns {Promise<LinkData>}
 */
export async function decode(fragment) {
  // Mail breaks a long link into lines, and a sentence puts its punctuation after one.
  const text = fragment.replaceAll(/\s|%(20|0[9AD])/gi, "");
  if (text.length > MAX_CHARACTERS) throw new Error(TOO_LARGE);
  const [, version, data = "", rest = ""] = /^v(\d+)\.([\w-]*)(.*)$/.exec(text) ?? [];
  if (version === undefined) throw new Error(DAMAGED);
  if (version !== VERSION) throw new Error("This link was made by a later Dilaram. Reload the page, or update it.");
  if (!rest.startsWith(END)) throw new Error(END.startsWith(rest) ? CUT_SHORT : DAMAGED);
  let link;
  try {
    const json = await inflate(data);
    link = json === null ? null : { ...JSON.parse(json) };
  } catch {
    throw new Error(DAMAGED);
  }
  if (link === null) throw new Error(TOO_LARGE);
  if (!isWellFormed(link) || typeof (link.problem ?? "") !== "string") throw new Error(DAMAGED);
  return link;
}
