// The line under the board: whose move it is, what has just happened, and what a move would do.

import { capitalised, find, onClick, onSubmit, part, setText } from "../dom.js";
import { outage } from "../outage.js";

/** @import { Session } from "../session.js" */
/** @import { Choice } from "../types.js" */

const RESULTS = new Map([
  ["1-0", "White wins"],
  ["0-1", "Black wins"],
  ["1/2-1/2", "Draw"],
  ["0-0", "Both sides forfeit"],
]);

/**
 * Why the main line ends as it does.
 * @param {Session} session
 */
export function endingOf({ study }) {
  return study.ending || study.root.end().view?.outcome?.description || RESULTS.get(study.result) || "The game is over";
}

/** @param {Session} session */
function headlineOf(session) {
  const { view, study, ply, match, isPlaying } = session;
  const next = view.pieces.find(({ square }) => square === view.waiting[0]);
  if (session.isElsewhere) return session.autosave.isBeingPlayed() ? "Being played in another tab" : "Game paused";
  if (next) {
    const more = view.waiting.length > 1 ? `, then ${view.waiting.length - 1} more` : "";
    return `Place the ${next.color} ${next.kind} from ${next.square}${more}`;
  }
  if (session.isLookingBack) return "An earlier position";
  if (view.outcome) return view.outcome.description;
  if (ply === study.root.end() && study.result !== "*") return endingOf(session);
  if (!isPlaying || !session.opponent) return `${capitalised(view.side)} to move`;
  if (session.opponent !== view.side) return "Your move";
  if (match?.friend) return "Your friend's move";
  return outage() ? "Waiting for Dilaram" : "Dilaram is thinking…";
}

/** @param {Session} session */
function premoveText({ premove }) {
  if (!premove) return "";
  const { move } = premove;
  return `Premove ${typeof move === "string" ? move : `${move.from}–${move.to}`}. An empty square cancels it.`;
}

/**
 * @param {Session} session
 * @param {Choice | undefined} considered
 * @param {boolean} awaitsTap
 */
export function drawStatus(session, considered, awaitsTap) {
  const { view, ply, study } = session;
  setText("headline", awaitsTap ? `Tap ${considered?.to} again to play` : headlineOf(session));
  const news = [view.last?.description, view.check?.description].filter(Boolean).join(" ");
  setText("detail", considered?.description || premoveText(session) || news);
  part("status-side").className = `side ${view.side}`;
  part("status-side").hidden = view.outcome !== null || (ply === study.root.end() && study.result !== "*");
  part("cancel-turn").hidden = view.waiting.length === 0;
  part("play-here").hidden = !session.isElsewhere;
  part("catch-up").hidden = !session.isLookingBack || session.isElsewhere;
  part("move-form").hidden = view.waiting.length > 0 || session.isLookingBack || session.isElsewhere;
}

/** @param {Session} session */
export function wireStatus(session) {
  const input = find("move-text", HTMLInputElement);
  onClick("cancel-turn", () => session.back());
  onClick("catch-up", () => session.go(() => session.study.root.end()));
  onSubmit("move-form", async () => {
    const text = input.value.trim();
    input.value = "";
    if (text && !(await session.play([text], "user"))) {
      input.value = text;
      input.select();
    }
  });
}
