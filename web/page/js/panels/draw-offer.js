// Offering a draw, and answering an offer: by a person here, by a friend's link, or by the engine.

import * as api from "../api.js";
import { capitalised, find, onClick, part, setText } from "../dom.js";
import { inform, showError } from "../messages.js";
import { opposite } from "../study.js";

/** @import { Session } from "../session.js" */
/** @import { Ply } from "../study.js" */

/** @param {Session} session */
function offer(session) {
  return session.act(() => {
    const { match, opponent, study, isPlaying } = session;
    if (!match || !isPlaying) return;
    // Over the board, a player offers a draw just after moving.
    session.match = { ...match, drawOffer: match.drawOffer ?? opposite(opponent ?? study.root.end().side) };
  });
}

/**
 * Only for use within an action.
 * @param {Session} session
 * @param {boolean} isAccepted
 */
async function answer(session, isAccepted) {
  const { match, study } = session;
  if (!match?.drawOffer || !session.isPlaying || session.isElsewhere) return;
  session.match = { ...match, drawOffer: undefined };
  if (!isAccepted) return;
  await session.show(study.root.end());
  study.conclude({ result: "1/2-1/2", ending: "Draw by agreement" });
}

/**
 * @param {Session} session
 * @param {Ply} ply
 * @param {AbortSignal} signal
 */
async function askEngine(session, ply, signal) {
  const isEngineWhite = session.match?.engine === "white";
  const { acceptsDraw } = await api.search(session.study.line(ply), { kind: "drawOffer", isEngineWhite }, signal);
  await session.act(async () => {
    if (signal.aborted) return;
    await answer(session, acceptsDraw === true);
    if (!acceptsDraw) inform("Dilaram declines the draw, and plays on.");
  });
}

/** @param {Session} session */
export function wireDrawOffers(session) {
  onClick("offer-draw", () => offer(session));
  onClick("accept-draw", () => session.act(() => answer(session, true)));
  onClick("decline-draw", () => session.act(() => answer(session, false)));
  // A person declines by moving.
  session.onMove((ply) => {
    const { match } = session;
    if (match?.drawOffer === ply.side && !match.engine) session.match = { ...match, drawOffer: undefined };
  });

  /** @type {Ply | null} */
  let judged = null;
  let judging = new AbortController();
  session.watch(() => {
    const { match, study, opponent } = session;
    const by = session.isPlaying && !session.isElsewhere ? match?.drawOffer : undefined;
    part("offer-draw").hidden = !session.isPlaying;
    find("offer-draw", HTMLButtonElement).disabled = by !== undefined;
    setText("offer-draw", by ? "Draw offered" : "Offer draw");
    part("draw-offer").hidden = !by || by === (opponent && opposite(opponent));
    setText("draw-text", by ? `${match?.friend ? "Your friend" : capitalised(by)} offers a draw.` : "");

    // The engine answers for the position as it stands, so a move makes it think again.
    const due = by && match?.engine ? study.root.end() : null;
    if (due === judged) return;
    judged = due;
    judging.abort();
    judging = new AbortController();
    if (due) askEngine(session, due, judging.signal).catch(showError);
  });
}
