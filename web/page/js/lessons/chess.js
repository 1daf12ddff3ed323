// The lessons of chess and of co-chess.

/** @import { View } from "../types.js" */
/** @import { Lesson, Step } from "./index.js" */

/** @param {View} after */
const wins = ({ outcome }) => outcome?.result === "1-0";
/** @param {View} after */
const hasEffect = ({ last }) => (last?.effects.length ?? 0) > 0;

/** White's Nc3 has the rook on a co-square. */
const ROOK_ON_A_CORNER = "7k/p7/8/2r3N1/8/8/P7/1N2K3 w";
const TO_C3 = "The partner on g5 is on the rook's rank, so bring the other knight to the rook's file.";

/** @type {Step} */
const PARTNERS = {
  title: "Partners and co-squares",
  fen: "7k/p7/8/6N1/8/8/P7/1N2K3 w",
  text: "The pieces move as in chess, but two of a kind and colour are partners, pawns excepted. A piece that moves spans a rectangle with its partner. Play the knight from b1 to c3.",
  answer: "b1c3",
  hint: "Pick up the knight on b1, and put it on c3.",
  praise:
    "The partner is circled. The two framed corners, c5 and g3, are the co-squares: the move acts on any piece there.",
};

/** @type {Lesson} */
export const CHESS = {
  topics: "What is new since shatranj",
  steps: [
    {
      title: "Long moves",
      fen: "4k3/p7/7r/8/8/8/P7/2B1K3 w",
      text: "A rook goes any distance in a straight line, a bishop along a diagonal, and a queen both ways. Take the rook.",
      answer: "c1h6",
      hint: "Follow the bishop's diagonal to the edge.",
      praise: "Unlike the alfil, a bishop cannot jump.",
    },
    {
      title: "En passant",
      fen: "4k3/8/8/3pP3/8/8/8/4K3 w - d6",
      text: "A pawn's first move may be two steps, as Black's just was. On the next move it can be taken as if it had made one. Take it.",
      answer: "e5d6",
      hint: "Capture on d6, the square that it passed.",
      praise: "Taken in passing. On the last rank your pawn may become a queen, rook, bishop or knight.",
    },
    {
      title: "Castling",
      fen: "4k3/pppp4/8/8/8/8/5PPP/4K2R w K",
      text: "If neither has moved, the king may go two squares towards a rook, which hops over it. Castle.",
      answer: "e1g1",
      hint: "Move the king to g1.",
      praise: "The king is sheltered. It may not castle out of check, or across an attacked square.",
    },
    {
      title: "Mate, not stalemate",
      fen: "7k/5K2/8/8/8/8/8/6Q1 w",
      text: "Only mate wins. A side that has no move but is not in check has a draw. Mate in one.",
      answer: "g1g7",
      accepts: wins,
      hint: "Check the king, and leave it no square.",
      praise: "Mate. Qg6 would have been stalemate.",
    },
  ],
};

/** @type {Lesson} */
export const CONVERSION = {
  topics: "Partners, co-squares and changing sides",
  steps: [
    PARTNERS,
    {
      title: "Converting",
      fen: ROOK_ON_A_CORNER,
      text: "An enemy piece on a co-square changes colour. When you pick up a piece, a diamond marks each move that has such an effect. Convert the rook.",
      answer: "b1c3",
      hint: TO_C3,
      praise: "The rook is yours.",
    },
    {
      title: "King and queen",
      fen: "k7/p7/8/4n3/8/8/8/3QK3 w",
      text: "The king and the queen are partners too. Convert the knight.",
      answer: "d1h5",
      accepts: hasEffect,
      hint: "Your king is on the knight's file, so bring the queen to its rank.",
      praise: "Converted. Only the piece that has just moved makes co-squares.",
    },
    {
      title: "A new kind of check",
      fen: "7k/p7/8/2N5/7N/8/P7/4K3 w",
      text: "A threat to convert the king is check. Your knight on h4 is on the king's file. Give check with its partner.",
      answer: "c5e6",
      accepts: ({ check, last }) => check !== null && last?.from === "c5",
      hint: "Move the knight on c5 to where it could next reach the eighth rank.",
      praise: "Check, though nothing attacks the king. The arrows show the threats. Now you know Conversion Chess.",
    },
  ],
};

/** @type {Lesson} */
export const OVERLOAD = {
  topics: "Co-squares, overloading and restoring",
  steps: [
    PARTNERS,
    {
      title: "Overloading",
      fen: ROOK_ON_A_CORNER,
      text: "An enemy piece on a co-square is overloaded. When you pick up a piece, a diamond marks each move that has such an effect. Overload the rook.",
      answer: "b1c3",
      hint: TO_C3,
      praise: "The rook now wears a weight, wherever it goes.",
    },
    {
      title: "An overloaded piece",
      fen: "7k/p7/2r~2p2/8/8/8/P7/4KR2 w",
      text: "An overloaded piece still moves, but it captures nothing, gives no check and is nobody's partner. Take the pawn that the rook seems to guard.",
      answer: "f1f6",
      hint: "The pawn on f6 is free.",
      praise: "Black's rook cannot take back.",
    },
    {
      title: "Restoring",
      fen: "7k/p7/8/2R~3N1/8/8/P7/1N2K3 w",
      text: "One of your own overloaded pieces on a co-square is restored. Restore your rook.",
      answer: "b1c3",
      hint: TO_C3,
      praise: "The rook has its full powers again. Now you know O/R Chess.",
    },
  ],
};

/** @type {Lesson} */
export const TRANSCHESS = {
  topics: "Co-squares and transports, as reconstructed",
  steps: [
    PARTNERS,
    {
      title: "Transporting",
      fen: ROOK_ON_A_CORNER,
      text: "This game's published rule could not be found. As it is reconstructed here, you put any piece on a co-square, but a king, on an empty square of your choice. Transport the rook.",
      answer: "b1c3,c5d4",
      accepts: ({ last }) => last?.effects.some(({ from }) => from === "c5") === true,
      hint: TO_C3,
      praise: "The move and the placing are one turn. A pawn may not be put on an end rank.",
    },
    {
      title: "Your own pieces too",
      fen: "7k/6pp/8/8/8/N7/1P6/KR2N3 w",
      text: "Your own pieces on co-squares are transported as well, and may give check where they land. Mate in one.",
      answer: "a3b5,b1a8",
      accepts: wins,
      hint: "Bring a knight to the b-file, and then put your rook on the eighth rank.",
      praise: "Mate out of the air. Now you know Transchess.",
    },
  ],
};
