// The list at the foot of Load: the games of a file, or the recent ones.

import { button, drawing, html, part, setText } from "../dom.js";
import { showError } from "../messages.js";
import { printedResult, Study, titleOf } from "../study.js";

/** @import { SavedGame } from "../storage/keys.js" */
/** @import { Catalogue } from "../types.js" */

/** @typedef {{ title: string, remark: string, open: () => Promise<void>, remove?: () => Promise<void> }} Offer */

export const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {Offer} offer */
export function rowOf({ title, remark, open, remove }) {
  const words = [html("strong", {}, title), html("span", {}, remark)];
  const row = html("li");
  row.append(button({ class: "quiet game" }, () => open().catch(showError), ...words));
  if (remove) row.append(button({ class: "quiet", title: "Remove" }, remove, drawing("close")));
  return row;
}

/**
 * @param {string} heading
 * @param {Offer[]} games
 */
export function offer(heading, games) {
  setText("load-heading", games.length > 0 ? heading : "");
  part("load-choices").replaceChildren(...games.map(rowOf));
}

/**
 * @param {SavedGame} saved
 * @param {Catalogue} catalogue
 */
export function describe({ record, match, entry }, { games }) {
  const study = new Study(record);
  const name = games.find((known) => known.name === record.variant)?.title ?? record.variant;
  const plies = record.nodes.length;
  const length = plies === 0 ? "no moves" : `${plies} ${plies === 1 ? "ply" : "plies"}`;
  const result = record.result !== "*" ? printedResult(record.result) : match ? "in progress" : "no result";
  const date = entry ? WHEN.format(entry.changed) : study.tag("Date");
  const title = titleOf(study) || (plies === 0 ? record.fen : "Untitled");
  return { title, remark: [name, length, result, date].filter(Boolean).join(" · ") };
}
