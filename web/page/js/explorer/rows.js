// The explorer's rows: a move with its figures, and a game.

import { button, html } from "../dom.js";
import { sanParts } from "../panels/moves.js";

/** @import { ExploredGame, ExploredMove, Tally } from "../types.js" */

/** A narrower part of the bar has no room for its figure. */
const LEAST_LABELLED_PERCENT = 14;

/** @param {number} count */
export function gameCount(count) {
  return `${count.toLocaleString("en")} ${count === 1 ? "game" : "games"}`;
}

/** @param {Tally} results */
function inWords({ games, white, draws, black }) {
  return `${gameCount(games)}: ${white} won by White, ${draws} drawn, ${black} won by Black`;
}

/** @param {Tally} results */
function barOf({ white, draws, black }) {
  const parts = Object.entries({ white, draws, black }).flatMap(([name, count]) => {
    if (count === 0) return [];
    const percent = (100 * count) / (white + draws + black);
    const part = html("span", { class: name }, percent >= LEAST_LABELLED_PERCENT ? `${Math.round(percent)}%` : "");
    part.style.width = `${percent}%`;
    return [part];
  });
  return html("span", { class: "results" }, ...parts);
}

export function columnHeads() {
  const heads = ["Move", "Score", "Depth", "Games"].map((name) => html("span", {}, name));
  return html("div", { class: "figures heads", "aria-hidden": "true" }, ...heads);
}

/**
 * @param {ExploredMove} move
 * @param {() => void} play
 */
export function moveRow({ san, score, depth, results }, play) {
  const figures = [score ?? "", score ? String(depth) : "", results.games ? results.games.toLocaleString("en") : ""];
  const cells = [html("span", {}, ...sanParts(san)), ...figures.map((figure) => html("span", {}, figure))];
  const words = [san, score && `${score} at depth ${depth}`, results.games > 0 && inWords(results)];
  const title = words.filter(Boolean).join(", ");
  return html("li", {}, button({ class: "move figures", title, "aria-label": title }, play, ...cells, barOf(results)));
}

/**
 * @param {ExploredGame} game
 * @param {() => void} open
 */
export function gameRow({ title, date }, open) {
  const words = [html("span", { dir: "auto" }, title), " ", html("small", { dir: "auto" }, date)];
  return html("li", {}, button({ class: "quiet found" }, open, ...words));
}
