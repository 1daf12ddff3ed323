// Plays the move that the user has made in advance, as soon as the engine has replied.

/** @import { Session } from "./session.js" */
/** @import { Ply } from "./study.js" */
/** @import { Choice, Square, View } from "./types.js" */

/**
 * @typedef {object} Premove
 * @property {Ply} at The position in which the engine was thinking.
 * @property {Choice | string} move Made on the board, or typed.
 */

const NO_MARKS = { rectangles: "", arrows: "", badges: "" };

/**
 * What a premove will do is not known until the reply has come, so it shows no effects.
 * @param {View} view
 * @returns {Choice[]}
 */
export function premovesOf({ premoves }) {
  const plain = { promotion: null, isLeap: false, endsTurn: true, marks: NO_MARKS, effects: [], description: "" };
  return premoves.map((premove) => ({ ...plain, ...premove }));
}

/**
 * Whether the same piece stands on a square in two positions.
 * @param {Square | null} square
 * @param {(View | undefined)[]} views
 */
export function staysOn(square, ...views) {
  const [before, after] = views.map((view) => view?.pieces.find((piece) => piece.square === square));
  return before !== undefined && before.kind === after?.kind && before.color === after.color;
}

/** @param {Session} session */
export function runPremoves(session) {
  session.watch(() => {
    const { premove, ply, view } = session;
    if (!premove || (session.canPremove && premove.at === ply)) return;
    session.premove = null;
    const { at, move } = premove;
    if (!session.isPlaying || ply.parent !== at) return;
    if (typeof move === "string") return session.play([move], "premove");
    const choice = session.choices.find(({ step }) => step === move.step);
    if (choice && staysOn(move.from, at.view, view)) session.step(choice);
  });
}
