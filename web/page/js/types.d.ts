// Made from the types in web/core by `WRITE_TYPES=1 cargo test --lib page_types`.

export type Color = "white" | "black";

export type Accuracies = { white: number | null, black: number | null, };

export type Action = { from: Square, to: Square, marks: Marks, effects: Array<Effect>,
/**
 * Empty if there is nothing to explain.
 */
description: string, };

export type Attempt = { epd: string,
/**
 * The moves that have been accepted, with their replies.
 */
turns: Array<string>, tried: string, };

export type BestLine = { score: Score, depth: number, turns: Array<NamedTurn>,
/**
 * The arrow of its first move.
 */
marks: Marks, };

export type Catalogue = { games: Array<GameInfo>, examples: Array<Example>, topLevel: number, maxLines: number, maxBytes: number,
/**
 * What a review calls its mistakes, the worst first.
 */
judgements: Array<string>,
/**
 * A warning from the host, which the page shows for as long as it is open.
 */
notice: string | null,
/**
 * The pieces and their badges, as SVG.
 */
drawings: string, };

export type Check = { king: Square, marks: Marks, description: string, };

export type Choice = { step: string, promotion: string | null, isLeap: boolean, endsTurn: boolean, from: Square, to: Square, marks: Marks, effects: Array<Effect>,
/**
 * Empty if there is nothing to explain.
 */
description: string, };

export type Claim = { line: Line,
/**
 * The move that the win must begin with.
 */
key: string | null,
/**
 * The most moves that it may take.
 */
moves: number | null,
/**
 * Another first move, with whose win that of `key` is compared.
 */
rival: string | null, };

export type Composition = { variant: string, fen: string, isWhiteFirst: boolean, stipulation: string, mateWith: string, mateOn: string, uncapturable: string, solutions: number | null, };

export type DiagramRequest = { line: Line,
/**
 * Moves whose effects are shown.
 */
previews: Array<string>,
/**
 * These and the rectangles are each two squares: `e2e4`.
 */
arrows: Array<string>, rectangles: Array<string>,
/**
 * A study's arrows and circles: `Ge2e4`, `Rd5`.
 */
shapes: Array<string>, flipped: boolean, coordinates: boolean, marksLastTurn: boolean, };

export type Effect = {
/**
 * The name of its badge.
 */
kind: string, from: Square, to: Square, };

export type Ending = { result: string, description: string,
/**
 * The rule that ended the game, for a notice that already says who won.
 */
reason: string, score: Score, };

export type Entry = { title: string,
/**
 * The `id` of its problem, if it is EPD.
 */
id: string | null,
/**
 * Its `c1`, in which a puzzle has its grade.
 */
comment: string | null, error: string | null,
/**
 * Why its published solution is not used.
 */
warning: string | null, };

export type Example = { title: string, caption: string,
/**
 * The side that is to win, if this is a problem.
 */
solver: Color | null, problem: Problem | null,
/**
 * For a small diagram.
 */
pieces: Array<Piece>, record: GameRecord, };

export type Explored = {
/**
 * The analysed ones, best first, and then the others, most played first.
 */
moves: Array<ExploredMove>,
/**
 * Of all the games that reached the position.
 */
results: Tally, games: Array<ExploredGame>,
/**
 * Whether a request for more games would list more.
 */
hasMore: boolean,
/**
 * What is missing from the book, in sentences.
 */
remark: string, };

export type ExploredGame = { title: string, date: string,
/**
 * How many moves had been played when it reached the position.
 */
ply: number,
/**
 * Its place among the games that the page sent.
 */
index: number | null,
/**
 * Only for a game that has no index, because it is in a book file.
 */
record: GameRecord | null, };

export type ExploredMove = {
/**
 * From White's side. Null if the move has not been analysed.
 */
score: string | null, depth: number, results: Tally, turn: string, san: string, };

export type Format = "pgn" | "epd";

export type GameInfo = { name: string, title: string,
/**
 * The preset that the game is named after.
 */
preset: string,
/**
 * The preset whose network the engine uses.
 */
network: string,
/**
 * The rule settings that apply to this game.
 */
settings: Array<Setting>, summary: Array<string>, notice: string | null, arrays: Array<StartingArray>,
/**
 * The king first.
 */
pieces: Array<PieceKind>, plainBoard: boolean, hasLeap: boolean, hasCastling: boolean, hasCoSquares: boolean, hasOverloadedPieces: boolean, hasTables: boolean, };

export type GameRecord = { variant: string, fen: string,
/**
 * Counted from 0 for White's first move.
 */
firstPly: number, tags: Array<[string, string]>, comments: Array<string>, nodes: Array<RecordNode>,
/**
 * One of PGN's four, or another that the `Result` tag gave, such as `0-0` for a double forfeit.
 */
result: string, };

export type Goal = { "kind": "analysis", lines: number, endless: boolean, } | { "kind": "graph" } | { "kind": "refutation" } | { "kind": "review", first: number, } | { "kind": "drawOffer", isEngineWhite: boolean, } | { "kind": "play", level: number, clock?: Milliseconds,
/**
 * If this is given, the engine plays from the built-in book, and the number decides its choice.
 */
bookSeed?: number, };

export type Line = { variant: string, fen: string,
/**
 * In coordinates or SAN.
 */
turns: Array<string>,
/**
 * Whether it is a composed problem, in which repetition, the clock and insufficient material end no line.
 */
isComposed?: boolean, };

export type Listing = { games: Array<Entry>, isCutShort: boolean,
/**
 * A game that the moves fit better than the assumed one.
 */
fittingGame: string | null, };

export type Loaded = { problem?: Problem, variant: string, fen: string,
/**
 * Counted from 0 for White's first move.
 */
firstPly: number, tags: Array<[string, string]>, comments: Array<string>, nodes: Array<RecordNode>,
/**
 * One of PGN's four, or another that the `Result` tag gave, such as `0-0` for a double forfeit.
 */
result: string, };

export type Marks = { rectangles: string, arrows: string, badges: string, };

export type Milliseconds = { remaining: number, increment: number, };

export type Mistake = {
/**
 * How many plies of the game come before the move.
 */
index: number, name: string, nag: number,
/**
 * The score after the move.
 */
score: Score,
/**
 * The opponent's best reply, in SAN.
 */
reply: string | null,
/**
 * The line to play instead.
 */
better: Array<NamedTurn>, betterScore: Score, };

export type NamedTurn = { turn: string, san: string, };

export type Piece = { square: Square, color: Color, kind: string, overloaded: boolean, leap: boolean, };

export type PieceKind = { kind: string,
/**
 * The FEN letter of a white piece of this kind.
 */
letter: string, };

export type PositionScore = {
/**
 * How many plies of the game come before the position.
 */
index: number, score: Score, depth: number, };

export type Premove = { from: Square, to: Square, step: string, };

export type Problem = {
/**
 * What [`identity`] gives. A problem that an earlier release stored lacks this and `epd`.
 */
id?: string,
/**
 * Its EPD line, which a link carries.
 */
epd?: string,
/**
 * If it has one, the solver judges its moves, and the fields below are not used.
 */
stipulation?: Stipulation,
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
 * The move to play, once the search is over.
 */
best: string | null, isOver: boolean, table: TableView | null, review: ReviewProgress | null, acceptsDraw: boolean | null, };

export type Proof = { verdict: "won" | "refuted" | "unknown",
/**
 * The win's main line.
 */
turns: Array<NamedTurn>,
/**
 * Set if the rival wins in fewer moves. It is "likely" if the prover could not rule out as fast a win.
 */
slower: "proved" | "likely" | null, };

export type Question = { "kind": "claim" } & Claim | { "kind": "attempt" } & Attempt | { "kind": "solve" } & Solve;

export type RecordNode = {
/**
 * An earlier node, or none for the start. Of the nodes with one parent, the first is the main line.
 */
parent: number | null, turn: string, san: string, nags: Array<number>, before: Array<string>, after: Array<string>, };

export type ReviewProgress = { scores: Array<PositionScore>,
/**
 * In the order of the game.
 */
mistakes: Array<Mistake>, accuracy: Accuracies, };

export type Ruling = { kind: RulingKind,
/**
 * A defence, a refutation, the forced last move, or the null move of a series.
 */
reply: NamedTurn | null, };

export type RulingKind = "solved" | "right" | "unchecked" | "unknown" | "wrong" | "forbidden";

export type Score = { text: string,
/**
 * The points that White can expect, from 0 to 1.
 */
share: number, };

export type Setting = { name: string, label: string, value: string,
/**
 * Each value's name, and its phrase. A number has none, but a range.
 */
values: Array<[string, string]>, range: [number, number] | null, };

export type Solutions = {
/**
 * Such as `sound` or `cooked`.
 */
verdict: string,
/**
 * How many solutions there are, and what else a reader must know.
 */
remarks: string,
/**
 * The set play, the tries and the solutions, as `solve` prints them.
 */
report: string,
/**
 * Each from the problem's position. A null move stands before a threat, and between the moves of a series.
 */
lines: Array<Array<NamedTurn>>, };

export type Solve = { epd: string, };

export type Square = string;

export type StartingArray = { name: string, fen: string, };

export type Stipulation = {
/**
 * Such as `h#2`.
 */
short: string,
/**
 * The same in sentences, with the conditions.
 */
text: string, };

export type TableTurn = { turn: string, san: string,
/**
 * For the side that makes it.
 */
kind: "win" | "draw" | "loss" | "unclear", result: string, };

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
 * Every legal move, the best first.
 */
turns: Array<TableTurn>, };

export type Tally = {
/**
 * With those that have no result.
 */
games: number, white: number, draws: number, black: number, };

export type View = { fen: string, side: Color, pieces: Array<Piece>,
/**
 * The move that led here.
 */
played: NamedTurn | null,
/**
 * The move that was played, or the Transchess turn that is under way.
 */
last: Action | null,
/**
 * The same move with all of its rectangles, as a lesson shows it.
 */
lessonMarks: Marks, choices: Array<Choice>,
/**
 * What the other side may play in advance.
 */
premoves: Array<Premove>,
/**
 * The pieces that are yet to be placed, the next one first.
 */
waiting: Array<Square>, check: Check | null, outcome: Ending | null,
/**
 * The result if the side to move runs out of time.
 */
resultOnTime: string, };
