// A game as a tree of moves. It knows no rules: moves are texts that the host has accepted.

/** @import { Color, GameRecord, Line, NamedTurn, RecordNode, Score, View } from "./types.js" */

/** @typedef {{ result: string, ending: string }} Conclusion `ending` says why, if not by the rules. */

/** @typedef {Pick<RecordNode, "nags" | "before" | "after">} Annotations */

/** @param {string} result */
export function printedResult(result) {
  return result.replaceAll("1/2", "½").replace("-", "–");
}

/**
 * @param {Color} color
 * @returns {Color}
 */
export function opposite(color) {
  return color === "white" ? "black" : "white";
}

export class Ply {
  /** @type {Ply[]} The first one continues the main line. */
  children = [];
  /** @type {View | undefined} */
  view;
  /** @type {(Score & { depth: number }) | undefined} */
  score;
  /** @type {Conclusion | undefined} The game's result, whenever the main line ends here. */
  conclusion;

  /**
   * @param {Ply | null} parent
   * @param {number} count The plies played once this one is.
   * @param {Partial<RecordNode>} node
   */
  constructor(parent, count, { turn = "", san = "", nags = [], before = [], after = [] }) {
    this.parent = parent;
    this.count = count;
    this.turn = turn;
    this.san = san;
    this.nags = nags;
    this.before = before;
    this.after = after;
  }

  /** @returns {Color} The side to move after this ply. */
  get side() {
    return this.count % 2 === 0 ? "white" : "black";
  }

  /** @param {Partial<RecordNode>} node */
  add(node) {
    const child = new Ply(this, this.count + 1, node);
    this.children.push(child);
    return child;
  }

  /** The plies from the first to this one. */
  path() {
    const path = [];
    for (let ply = /** @type {Ply} */ (this); ply.parent; ply = ply.parent) path.push(ply);
    return path.reverse();
  }

  /** The last ply of the line that this one is in. */
  end() {
    let ply = /** @type {Ply} */ (this);
    while (ply.children[0]) ply = ply.children[0];
    return ply;
  }

  /** All that follow this one, each after its parent and its elder siblings. */
  descendants() {
    const plies = [...this.children];
    for (const ply of plies) for (const child of ply.children) plies.push(child);
    return plies;
  }

  isMain() {
    return this.path().every((ply) => ply.parent?.children[0] === ply);
  }
}

/**
 * `12.` for White's move, `12…` for Black's.
 * @param {number} count The plies played once the move is.
 */
export function moveNumber(count) {
  return `${Math.ceil(count / 2)}${count % 2 === 1 ? "." : "…"}`;
}

export class Study {
  /** Grows whenever the tree, an annotation, a tag or the result changes. */
  revision = 0;
  /** @type {{ ply: Ply, undo: () => void, field?: string }[]} What can be undone, where, and the field if it was typed. */
  edits = [];
  /** @type {Ply[]} */
  #recorded = [];

  /**
   * @param {GameRecord} record
   * @param {string} ending Why the game ended, if not by the rules.
   */
  constructor(record, ending = "") {
    this.variant = record.variant;
    this.fen = record.fen;
    this.tags = record.tags;
    this.root = new Ply(null, record.firstPly, { after: record.comments });
    for (const node of record.nodes) this.#recorded.push(this.plyAt(node.parent ?? -1).add(node));
    if (record.result !== "*") this.root.end().conclusion = { result: record.result, ending };
  }

  get result() {
    const { conclusion, view } = this.root.end();
    return conclusion?.result ?? view?.outcome?.result ?? "*";
  }

  get ending() {
    return this.root.end().conclusion?.ending ?? "";
  }

  /** @param {number} index Of a node of the record that this was made from. Any other gives the root. */
  plyAt(index) {
    return this.#recorded[index] ?? this.root;
  }

  /** Every ply but the root. */
  plies() {
    return this.root.descendants();
  }

  /** @returns {GameRecord} Its nodes are in the order of `plies`. */
  record() {
    const plies = this.plies();
    /** @type {Map<Ply | null, number>} */
    const indices = new Map(plies.map((ply, index) => [ply, index]));
    const nodes = plies.map(({ parent, turn, san, nags, before, after }) => {
      return { parent: indices.get(parent) ?? null, turn, san, nags, before, after };
    });
    const { variant, fen, tags, result, root } = this;
    return { variant, fen, firstPly: root.count, tags, comments: root.after, nodes, result };
  }

  /**
   * The moves that lead to a ply, and nothing else.
   * @param {Ply} ply
   * @returns {GameRecord}
   */
  recordTo(ply) {
    const nodes = ply.path().map(({ turn, san }, index) => {
      return { parent: index === 0 ? null : index - 1, turn, san, nags: [], before: [], after: [] };
    });
    const { variant, fen, root } = this;
    return { variant, fen, firstPly: root.count, tags: [], comments: [], nodes, result: "*" };
  }

  /** The game without its variations and annotations. */
  bareRecord() {
    return { ...this.recordTo(this.root.end()), tags: this.tags, result: this.result };
  }

  /**
   * @param {string[]} turns From the start.
   * @returns {Ply | undefined}
   */
  find(turns) {
    /** @type {Ply | undefined} */
    let ply = this.root;
    for (const wanted of turns) ply = ply?.children.find(({ turn }) => turn === wanted);
    return ply;
  }

  /**
   * @param {Ply} ply
   * @returns {Line}
   */
  line(ply) {
    const line = { variant: this.variant, fen: this.fen, turns: ply.path().map(({ turn }) => turn) };
    return /[#=]/.test(this.tag("Stipulation")) ? { ...line, isComposed: true } : line;
  }

  /** The root and the main line. */
  mainLine() {
    return [this.root, ...this.root.end().path()];
  }

  /** The main line as one text, in which a space follows each turn. */
  mainTurns() {
    return this.root
      .end()
      .path()
      .reduce((text, { turn }) => `${text}${turn} `, "");
  }

  /** @param {string} name */
  tag(name) {
    const value = this.tags.find(([key]) => key === name)?.[1] ?? "";
    return value.replaceAll(/\.\?\?/g, "").replace(/^[?-]+$/, "");
  }

  /**
   * The child of `parent` that `view` shows, added if it is new.
   * @param {Ply} parent
   * @param {View} view
   * @param {boolean} isAside Whether it must not lengthen the main line.
   * @returns {Ply}
   */
  extend(parent, view, isAside) {
    // A finished game stays as it was played. What follows goes in a variation of its last move.
    const isAfterEnd = parent === this.root.end() && (isAside || this.result !== "*");
    const { turn, san } = parent;
    const from = isAfterEnd && parent.parent ? this.childOf(parent.parent, { turn, san }, parent) : parent;
    const child = this.childOf(from, view.played);
    child.view = view;
    return child;
  }

  /**
   * The child that a turn leads to, added if it is new.
   * @param {Ply} ply
   * @param {NamedTurn | null} played
   * @param {Ply} [except]
   */
  childOf(ply, played, except) {
    const known = ply.children.find((child) => child !== except && child.turn === played?.turn);
    if (!known) this.revision += 1;
    return known ?? ply.add({ ...played });
  }

  /**
   * @param {Ply} parent
   * @param {Ply[]} children
   */
  arrange(parent, children) {
    parent.children = children;
    this.revision += 1;
  }

  /**
   * @param {Ply} ply
   * @param {Partial<Annotations>} annotations
   */
  annotate(ply, annotations) {
    Object.assign(ply, annotations);
    this.revision += 1;
  }

  /** @param {Conclusion | undefined} conclusion */
  conclude(conclusion) {
    this.root.end().conclusion = conclusion;
    this.revision += 1;
  }
}

/** @param {Study} study */
export function titleOf(study) {
  const players = [study.tag("White"), study.tag("Black")];
  return players.some(Boolean) ? players.map((name) => name || "?").join(" – ") : study.tag("Event");
}
