// A position that is being set up, which need not be legal. The host judges it by its FEN.

import { squareAt } from "../board/geometry.js";

/** @import { Color, GameInfo, Piece, Square } from "../types.js" */

const EIGHT = [0, 1, 2, 3, 4, 5, 6, 7];

/**
 * The letters of a game's rights in a FEN, and what each says.
 * @param {GameInfo} game
 * @returns {[string, string][]}
 */
export function rightsOf({ hasLeap, hasCastling }) {
  if (hasLeap) {
    return [
      ["K", "White's leap"],
      ["k", "Black's leap"],
    ];
  }
  if (!hasCastling) return [];
  return [
    ["K", "White O-O"],
    ["Q", "White O-O-O"],
    ["k", "Black O-O"],
    ["q", "Black O-O-O"],
  ];
}

export class Setup {
  /** @type {Map<Square, string>} Each piece as a FEN writes it: `K`, `q~`. */
  pieces = new Map();
  /** @type {Color} */
  side = "white";
  /** @type {Set<string>} */
  rights = new Set();
  /** @type {Square | undefined} */
  enPassant;
  /** The half-move clock and the move number. */
  counters = "0 1";

  /** @param {GameInfo} game */
  constructor(game) {
    this.game = game;
  }

  /**
   * Reads a FEN. If its pieces cannot be read, nothing changes.
   * @param {string} fen
   */
  read(fen) {
    const [placement = "", side = "w", ...rest] = fen.trim().split(/\s+/);
    const gaps = (/** @type {string} */ digit) => ".".repeat(Number(digit));
    const rows = placement.split("/").map((row) => row.replaceAll(/\d/g, gaps).match(/.~?/g) ?? []);
    const isKnown = (/** @type {string} */ token) => token === "." || this.kindOf(token) !== undefined;
    if (rows.length !== 8 || !rows.every((row) => row.length === 8 && row.every(isKnown))) return;
    this.pieces.clear();
    for (const [y, row] of rows.entries()) {
      for (const [x, token] of row.entries()) if (token !== ".") this.pieces.set(squareAt(x, y, false) ?? "", token);
    }
    this.side = side.toLowerCase() === "b" ? "black" : "white";
    this.rights = new Set(rest[0]);
    // The fields before these may be left out.
    this.enPassant = rest.find((field) => /^[a-h][36]$/.test(field));
    const [clock = "0", number = "1"] = rest.filter((field) => /^\d+$/.test(field));
    this.counters = `${clock} ${number}`;
  }

  fen(side = this.side) {
    const rowOf = (/** @type {number} */ y) => EIGHT.map((x) => this.pieces.get(squareAt(x, y, false) ?? "") ?? ".");
    const placement = EIGHT.map((y) => rowOf(y).join("")).join("/");
    const rights = rightsOf(this.game).flatMap(([letter]) => (this.rights.has(letter) ? [letter] : []));
    const pieces = placement.replaceAll(/\.+/g, (run) => String(run.length));
    return [pieces, side[0], rights.join("") || "-", this.enPassant ?? "-", this.counters].join(" ");
  }

  /** @param {string} token */
  kindOf(token) {
    return this.game.pieces.find(({ letter }) => letter === token.charAt(0).toUpperCase())?.kind;
  }

  /**
   * @param {string} token
   * @param {Square} square
   * @returns {Piece}
   */
  pieceOf(token, square) {
    const color = token === token.toUpperCase() ? "white" : "black";
    const kind = this.kindOf(token) ?? "";
    const leap = this.game.hasLeap && kind === "king" && this.rights.has(token.charAt(0));
    return { square, color, kind, overloaded: token.endsWith("~"), leap };
  }

  /**
   * @param {Square} square
   * @param {string} tool A piece's letter puts it there or takes it off, `~` overloads or restores, and an empty text erases.
   */
  apply(square, tool) {
    const token = this.pieces.get(square);
    if (tool === "~") {
      if (token) this.pieces.set(square, token.endsWith("~") ? token.charAt(0) : `${token}~`);
    } else if (tool === "" || tool === token) {
      this.pieces.delete(square);
    } else {
      // A side has one king, so placing a king removes the other.
      for (const [other, { 0: letter }] of this.pieces)
        if (letter === tool && /k/i.test(tool)) this.pieces.delete(other);
      this.pieces.set(square, tool);
    }
  }

  /**
   * @param {Square} from
   * @param {Square | null} to Off the board if none.
   */
  move(from, to) {
    const token = this.pieces.get(from);
    this.pieces.delete(from);
    if (token && to) this.pieces.set(to, token);
  }

  /** @param {GameInfo} game Keeps the pieces, unless they are in the previous game's starting array. */
  switchTo(game) {
    const isAtStart = this.game.arrays[0]?.fen.startsWith(this.fen().slice(0, -this.counters.length));
    if (game.hasLeap !== this.game.hasLeap) this.rights.clear();
    this.game = game;
    if (isAtStart) this.read(game.arrays[0]?.fen ?? "");
    if (!game.hasOverloadedPieces) for (const [square, token] of this.pieces) this.pieces.set(square, token.charAt(0));
  }
}
