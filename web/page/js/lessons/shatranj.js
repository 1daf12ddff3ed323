// The lessons of the shatranj family.

/** @import { Lesson, Step } from "./index.js" */

/** @type {Step} */
const FERZ = {
  title: "The ferz",
  fen: "4k3/p7/8/4n3/3Q4/8/8/4K3 w -",
  text: "King, rook and knight move as in chess. In the queen's place stands the ferz, which goes one step diagonally. Take the knight.",
  answer: "d4e5",
  hint: "The ferz is on d4, and the knight is one diagonal step away.",
  praise: "That is all that a ferz can do. It never reaches half of the squares.",
};

/** @type {Step} */
const ALFIL = {
  title: "The alfil",
  fen: "4k3/p7/8/5r2/4p3/3B4/8/4K3 w -",
  text: "In the bishop's place stands the alfil, or elephant. It goes exactly two steps diagonally, and jumps over any piece between. Take the rook.",
  answer: "d3f5",
  hint: "The alfil on d3 can jump over the pawn.",
  praise: "Well jumped. An alfil can only ever reach eight squares.",
};

/** @type {Step} */
const LEAP = {
  title: "The leap",
  fen: "4k3/p7/8/8/8/5r2/P7/4K3 w Kk",
  text: "Once in a game the king may move as a knight, even to capture. A badge shows that it still has this leap. Take the rook.",
  answer: "e1f3",
  hint: "The rook is a knight's move from your king.",
  praise: "The leap is spent, and the badge is gone. Ordinary steps would not have spent it.",
};

/** @type {Lesson} */
export const SHATRANJ = {
  topics: "The ferz, the alfil, baring and stalemate",
  steps: [
    FERZ,
    ALFIL,
    {
      title: "The pawn",
      fen: "4k3/1P5p/8/8/8/8/8/4K3 w",
      text: "A pawn has no double step, and on the last rank it can only become a ferz. Promote yours.",
      answer: "b7b8q",
      hint: "Push the pawn on b7.",
      praise: "A new ferz. It is far from a queen, so games are slow and mates are rare.",
    },
    {
      title: "Baring",
      fen: "4k3/8/8/n7/8/8/8/R3K3 w",
      text: "You need not mate. A king that has lost all of its pieces is bare, and that loses the game. Bare Black's king.",
      answer: "a1a5",
      hint: "Take Black's last piece.",
      praise: "Black is bare, and you have won.",
    },
    {
      title: "Baring back",
      fen: "4k3/8/8/8/8/8/3r4/4K3 w",
      text: "Your king has just been bared. It has one way out: to take the enemy's last piece at once. Save the game.",
      answer: "e1d2",
      hint: "The rook stands beside your king.",
      praise: "Both kings are bare, which is a draw.",
    },
    {
      title: "Stalemate",
      fen: "k7/2K5/8/7p/7P/4B3/8/8 w",
      text: "A side that has no legal move loses, even if it is not in check. Take away the last square of Black's king.",
      answer: "e3c5",
      hint: "Black's king can still go to a7. From where would your alfil guard that?",
      praise: "Stalemate, and so a win. Now you know shatranj.",
    },
  ],
};

/** @type {Lesson} */
export const SHATRANJ_LEAP = {
  topics: "The king's one knight move",
  steps: [
    { ...LEAP, text: `This is shatranj with one more rule. ${LEAP.text}` },
    {
      title: "Out of check",
      fen: "4k3/8/8/8/8/8/6PP/r6K w K",
      text: "This would be mate, but your king still has its leap, and may use it while in check. Escape.",
      answer: "h1f2",
      accepts: () => true,
      hint: "Move the king as a knight.",
      praise: "Saved, though only this once.",
    },
    {
      title: "Check by a king",
      fen: "7k/p7/8/5K2/8/8/P7/8 w K",
      text: "Since the leap may capture, a king that has it attacks as a knight does. Give check with your king.",
      answer: "f5g6",
      hint: "Take one ordinary step, to a square that is a knight's move from h8.",
      praise: "Check. Your king keeps its leap, and threatens to use it.",
    },
  ],
};

/** @type {Lesson} */
export const CHATURANGA = {
  topics: "Losing the leap, and promotion by file",
  steps: [
    FERZ,
    ALFIL,
    LEAP,
    {
      title: "Losing the leap",
      fen: "4k3/p7/8/8/8/8/P7/4K2R w Kk",
      text: "In chaturanga a king that is checked loses its leap for good. Take Black's away.",
      answer: "h1h8",
      hint: "Give check with the rook.",
      praise: "Black's badge is gone. Any check does this, however harmless.",
    },
    {
      title: "Promotion by file",
      fen: "8/P5P1/7p/4k3/8/8/8/4K3 w -",
      text: "A pawn becomes the piece that began on the square that it reaches, and cannot promote on the king's. Make a rook.",
      answer: "a7a8r",
      hint: "Rooks begin in the corners.",
      praise: "A rook. The other pawn would have become a knight.",
    },
    {
      title: "A pawn that waits",
      fen: "8/1PP5/7p/4k3/8/8/8/1N2K1N1 w -",
      text: "A pawn can only replace a piece that you have lost, and until then it waits. Promote the one that can.",
      answer: "c7c8b",
      hint: "You have both knights, but no alfil.",
      praise: "An alfil. The pawn on b7 waits until a knight is taken.",
    },
    {
      title: "No baring",
      fen: "4k3/8/4K3/8/8/8/8/R7 w -",
      text: "A bare king plays on in chaturanga, so you must mate or stalemate it. Mate in one.",
      answer: "a1a8",
      hint: "Your king guards the seventh rank. Let the rook take the eighth.",
      praise: "Mate. Now you know chaturanga.",
    },
  ],
};
