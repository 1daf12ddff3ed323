// The games that the page has met: the catalogue's, and any with rule settings that the host has described since.

import { html } from "./dom.js";

/** @import { GameInfo } from "./types.js" */

/** @type {Map<string, GameInfo>} */
const games = new Map();
/** @type {HTMLSelectElement[]} */
const menus = [];

/** @param {GameInfo} game */
function optionOf({ name, title }) {
  return html("option", { value: name }, title);
}

/** @param {string} name */
export function knownGame(name) {
  return games.get(name);
}

/** @param {GameInfo} game */
export function addGame(game) {
  if (games.has(game.name)) return;
  games.set(game.name, game);
  for (const menu of menus) menu.append(optionOf(game));
}

/** @param {HTMLSelectElement} menu Lists the games from now on. */
export function listGames(menu) {
  menu.append(...[...games.values()].map(optionOf));
  menus.push(menu);
}
