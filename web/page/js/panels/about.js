// Beside the board: the game, its players and its rules.

import * as api from "../api.js";
import { ask } from "../dialogs/ask.js";
import { capitalised, drawing, find, html, part, setText } from "../dom.js";
import { listGames } from "../games.js";
import { matchFrom } from "../match.js";
import { showError } from "../messages.js";

/** @import { Session } from "../session.js" */
/** @import { Study } from "../study.js" */
/** @import { GameInfo } from "../types.js" */

/** @param {GameInfo} game */
function legendOf({ hasLeap, hasCoSquares, hasOverloadedPieces }) {
  /** @type {[boolean, Element, string][]} */
  const entries = [
    [hasLeap, drawing("leap", "badge leap"), "The king still has its leap"],
    [hasOverloadedPieces, drawing("overloaded", "badge overloaded"), "An overloaded piece"],
    [hasCoSquares, html("span", { class: "sample frame" }), "A co-square"],
    [hasCoSquares, html("span", { class: "sample ring" }), "The partner"],
    [hasCoSquares, html("span", { class: "sample diamond" }), "A move that has an effect"],
  ];
  return entries.filter(([applies]) => applies).map(([, mark, text]) => html("li", {}, mark, text));
}

/** @param {Study} study */
function playersOf(study) {
  const occasion = ["Event", "Site", "Date"].map((name) => study.tag(name)).filter(Boolean);
  const players = ["white", "black"].flatMap((color) => {
    const name = study.tag(capitalised(color));
    const side = html("span", { class: `side ${color}`, role: "img", "aria-label": capitalised(color) });
    return name ? [html("p", { class: "player" }, side, name)] : [];
  });
  return occasion.length > 0 ? [...players, html("p", { class: "occasion" }, occasion.join(" · "))] : players;
}

/**
 * @param {Session} session
 * @param {GameInfo} game
 */
async function switchGame(session, { name, title, arrays }) {
  const match = session.isPlaying ? session.match : null;
  const [analyse, play] = [`Analyse ${title}`, `Play ${title}`];
  const isResumable = session.autosave.isSafe && session.study.root.children.length > 0;
  const question = `You are playing a game.${isResumable ? " If you leave it, you can resume it from Load." : ""}`;
  const answer = match ? await ask(question, "Keep playing", [analyse, play]) : analyse;
  if (!answer) return;
  const record = await api.begin(name, arrays[0]?.fen ?? "");
  await session.open(match && answer === play ? matchFrom(record, match) : { record, analysing: session.analysing });
}

/** @param {Session} session */
export function wireAbout(session) {
  const select = find("game", HTMLSelectElement);
  listGames(select);
  select.addEventListener("change", async () => {
    await switchGame(session, session.gameNamed(select.value)).catch(showError);
    select.value = session.game.name;
  });

  /** @type {{ study?: Study, tags?: Study["tags"] }} */
  let shown = {};
  session.watch(() => {
    const { study, game } = session;
    if (study === shown.study && study.tags === shown.tags) return;
    shown = { study, tags: study.tags };
    select.value = game.name;
    document.title = `${game.title} · Dilaram`;
    setText("notice", game.notice ?? "");
    part("players").replaceChildren(...playersOf(study));
    part("rules").replaceChildren(...game.summary.map((sentence) => html("li", {}, sentence)));
    const network = `The engine uses the network that it learnt for ${session.gameNamed(game.network).title}.`;
    const tables = game.hasTables ? "" : " There are no endgame tables for these rules.";
    setText("network", game.preset === game.name ? "" : network + tables);
    part("legend").replaceChildren(...legendOf(game));
  });
}
