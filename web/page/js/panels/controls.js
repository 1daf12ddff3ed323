// The buttons under the move list.

import { find, onClick, part, setText } from "../dom.js";
import { deleteFromHere, makeMain, undoEdit } from "../edits.js";
import { canResume, canTakeBack, lastOwnPly, pauseMatch, resign, resumeMatch, takeBack } from "../match.js";

/** @import { Session } from "../session.js" */

/** @param {Session} session */
export function wireControls(session) {
  let isResigning = false;
  /** @param {boolean} asking */
  function askToResign(asking) {
    isResigning = asking;
    setText("resign", asking ? "Really resign?" : "Resign");
  }

  onClick("flip-board", () => session.set({ flipped: !session.flipped }));
  onClick("go-first", () => session.go(() => session.study.root));
  onClick("go-back", () => session.back());
  onClick("go-forward", () => session.go((ply) => ply.children[0]));
  onClick("go-last", () => session.go((ply) => ply.children[0]?.end()));
  onClick("take-back", () => takeBack(session));
  onClick("resign", () => (isResigning ? resign(session) : askToResign(true)));
  onClick("leave", () => pauseMatch(session));
  onClick("resume", () => resumeMatch(session));
  onClick("promote", () => makeMain(session));
  onClick("delete", () => deleteFromHere(session));
  onClick("undo", () => undoEdit(session));
  part("resign").addEventListener("blur", () => askToResign(false));

  let ownPly = lastOwnPly(session);
  session.watch(() => {
    const { isInMatch, isPlaying, study, ply, made, task } = session;
    const playing = { "take-back": isInMatch, resign: isPlaying, leave: isInMatch };
    const analysing = { promote: !isInMatch, delete: !isInMatch, undo: !isInMatch, paused: canResume(session) };
    const shown = { ...playing, ...analysing, actions: !task && !session.isElsewhere };
    const enabled = {
      "take-back": canTakeBack(session),
      promote: !ply.isMain(),
      delete: ply.parent || made.length > 0,
      undo: study.edits.length > 0,
    };
    setText("paused-text", study.ending ? `${study.ending}.` : "The game is paused.");
    const [canGoBack, canGoOn] = [ply.parent || made.length > 0, ply.children.length > 0];
    const ways = { "go-first": canGoBack, "go-back": canGoBack, "go-forward": canGoOn, "go-last": canGoOn };
    for (const [id, holds] of Object.entries(shown)) part(id).hidden = !holds;
    for (const [id, holds] of Object.entries(enabled)) find(id, HTMLButtonElement).disabled = !holds;
    // These stay focusable, so that the keyboard keeps its place at the end of a game.
    for (const [id, holds] of Object.entries(ways)) part(id).ariaDisabled = String(!holds);
    // The engine may move between the two presses, and the question then stands.
    if (!isPlaying || lastOwnPly(session) !== ownPly) askToResign(false);
    ownPly = lastOwnPly(session);
  });
}
