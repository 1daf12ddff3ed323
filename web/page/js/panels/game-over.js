// The notice at the end of a match: who won, why, and what to do next.

import { capitalised, onClick, part, setText } from "../dom.js";
import { rematch } from "../match.js";
import { endingOf } from "./status.js";

/** @import { Session } from "../session.js" */

/** @param {Session} session */
function verdictOf({ study, opponent }) {
  const winner = { "1-0": "white", "0-1": "black" }[study.result];
  if (!winner) return study.result === "1/2-1/2" ? "Draw" : "Game over";
  if (!opponent) return `${capitalised(winner)} won`;
  return winner === opponent ? "You lost" : "You won";
}

/**
 * It must be wired after the review, whose button and panel it follows.
 * @param {Session} session
 */
export function wireGameOver(session) {
  onClick("rematch", () => rematch(session));
  onClick("review-match", () => part("begin-review").click());
  session.watch(() => {
    const { study, isInMatch, isPlaying, task } = session;
    const isShown = isInMatch && !isPlaying && !task && part("review").hidden;
    part("game-over").hidden = !isShown;
    part("review-match").hidden = part("begin-review").hidden;
    setText("verdict", isShown ? verdictOf(session) : "");
    setText("reason", isShown ? study.ending || study.root.end().view?.outcome?.reason || endingOf(session) : "");
  });
}
