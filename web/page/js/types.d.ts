// Made from the types in web/core by `WRITE_TYPES=1 cargo test --lib page_types`.

export type Color = "white" | "black";

export type Action = { from: Square, to: Square, rectangles: Array<Rectangle>, effects: Array<Effect>,
/**
 * Empty if there is nothing to explain.
 */
story: string, };

export type BestLine = { score: Score, depth: number, turns: Array<NamedTurn>, };

export type Catalogue = { games: Array<GameInfo>, examples: Array<Example>, topLevel: number, mostLines: number, mostBytes: number,
/**
 * The worst first.
 */
judgements: Array<Judgement>,
/**
 * The men and their badges, as SVG.
 */
drawings: string, };

export type Check = { king: Square,
/**
 * One that does not end on the king's square is a threat of an effect.
 */
threats: Array<Threat>, story: string, };

export type Choice = { step: string, promotion: string | null, isLeap: boolean, endsTurn: boolean, from: Square, to: Square, rectangles: Array<Rectangle>, effects: Array<Effect>,
/**
 * Empty if there is nothing to explain.
 */
story: string, };

export type Claim = { line: Line,
/**
 * The turn that the win must begin with.
 */
key: string | null,
/**
 * The most moves that it may take.
 */
moves: number | null, };

export type DiagramRequest = { line: Line,
/**
 * Turns whose effects are shown.
 */
previews: Array<string>,
/**
 * These and the rectangles are each two squares: `e2e4`.
 */
arrows: Array<string>, rectangles: Array<string>, flipped: boolean, coordinates: boolean, marksLastTurn: boolean, };

export type Effect = {
/**
 * The name of its badge.
 */
kind: string, from: Square, to: Square, };

export type Ending = { result: string, story: string, score: Score, };

export type Entry = { title: string, error: string | null, };

export type Example = { title: string, caption: string,
/**
 * The side that is to win, if this is a problem.
 */
solver: Color | null, problem: Problem | null,
/**
 * For a small diagram.
 */
men: Array<Man>, record: GameRecord, };

export type Format = "pgn" | "epd";

export type GameInfo = { name: string, title: string, summary: Array<string>, notice: string | null, arrays: Array<StartingArray>,
/**
 * The king first.
 */
men: Array<KindOfMan>, plainBoard: boolean, hasLeap: boolean, hasCastling: boolean, hasCoSquares: boolean, hasOverloadedMen: boolean, };

export type GameRecord = { variant: string, fen: string,
/**
 * Counted from 0 for White's first move.
 */
firstPly: number, tags: Array<[string, string]>, comments: Array<string>, nodes: Array<RecordNode>,
/**
 * One of PGN's four, or another that the `Result` tag gave, such as `0-0` for a double forfeit.
 */
result: string, };

export type Goal = { "kind": "analysis", lines: number, endless: boolean, } | { "kind": "glance" } | { "kind": "verdict" } | { "kind": "play", level: number, clock?: Milliseconds, };

export type Judgement = { name: string, nag: number,
/**
 * In expected points.
 */
leastLoss: number, };

export type KindOfMan = { kind: string,
/**
 * White's, in a FEN.
 */
letter: string, };

export type Line = { variant: string, fen: string,
/**
 * In coordinates or SAN.
 */
turns: Array<string>, };

export type Listing = { games: Array<Entry>, isCutShort: boolean, };

export type Loaded = { problem?: Problem, variant: string, fen: string,
/**
 * Counted from 0 for White's first move.
 */
firstPly: number, tags: Array<[string, string]>, comments: Array<string>, nodes: Array<RecordNode>,
/**
 * One of PGN's four, or another that the `Result` tag gave, such as `0-0` for a double forfeit.
 */
result: string, };

export type Man = { square: Square, color: Color, kind: string, overloaded: boolean, leap: boolean, };

export type Milliseconds = { remaining: number, increment: number, };

export type NamedTurn = { turn: string, san: string, };

export type Problem = {
/**
 * Whether a forced win is asked for, and not just the best move.
 */
isWin: boolean,
/**
 * The most moves that the win may take.
 */
moves: number | null, keys: Array<NamedTurn>, avoided: Array<NamedTurn>,
/**
 * The published line, if there is one.
 */
solution: Array<NamedTurn>, };

export type Progress = { lines: Array<BestLine>, nodesPerSecond: number,
/**
 * The turn to play, once the search is over.
 */
best: string | null, isOver: boolean, table: TableView | null, };

export type Proof = { verdict: "won" | "refuted" | "unknown",
/**
 * The win's main line.
 */
turns: Array<NamedTurn>, };

export type RecordNode = {
/**
 * An earlier node, or none for the start. Of the nodes with one parent, the first is the main line.
 */
parent: number | null, turn: string, san: string, nags: Array<number>, before: Array<string>, after: Array<string>, };

export type Rectangle = { man: Square, partner: Square, coSquares: [Square, Square], };

export type Score = { text: string,
/**
 * The points that White can expect, from 0 to 1.
 */
share: number, };

export type Square = string;

export type StartingArray = { name: string, fen: string, };

export type TableTurn = { turn: string, san: string,
/**
 * For the side that makes it.
 */
kind: "win" | "draw" | "loss", result: string, };

export type TableView = {
/**
 * Such as `KRvKN`.
 */
material: string,
/**
 * Null while the table is being built.
 */
result: string | null,
/**
 * Every legal one, the best first.
 */
turns: Array<TableTurn>, };

export type Threat = { from: Square, to: Square, rectangles: Array<Rectangle>, };

export type View = { fen: string, side: Color, men: Array<Man>,
/**
 * The turn that led here.
 */
played: NamedTurn | null,
/**
 * The turn that was played, or the one that is under way.
 */
last: Action | null, choices: Array<Choice>,
/**
 * The men that are yet to be placed, the next one first.
 */
waiting: Array<Square>, check: Check | null, outcome: Ending | null,
/**
 * The result if the side to move runs out of time.
 */
resultOnTime: string, };
