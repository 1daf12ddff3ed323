// Each move's result in an endgame table, which comes with the analysis if the host has tables.

import { button, html } from "../dom.js";
import { sanParts } from "./moves.js";
import { placeBesideBoard } from "./place.js";

/** @import { Analyst } from "../analyst.js" */
/** @import { Session } from "../session.js" */
/** @import { TableTurn } from "../types.js" */

/**
 * @param {Session} session
 * @param {TableTurn} turn
 */
function rowOf(session, { turn, san, kind, result }) {
  const parts = [html("span", {}, ...sanParts(san)), " ", html("span", { class: "verdict" }, result)];
  return html(
    "li",
    {},
    button({ class: `move ${kind}` }, () => session.play([turn], "engine"), ...parts),
  );
}

/**
 * @param {Session} session
 * @param {Analyst} analyst
 */
export function wireTablebase(session, analyst) {
  const [heading, result, list] = [html("h2"), html("p", { role: "status" }), html("ol")];
  const card = html("section", { id: "ending", class: "card", "aria-label": "Endgame table" }, heading, result, list);
  card.hidden = true;
  card.tabIndex = -1;
  placeBesideBoard(card);

  let shown = "";
  analyst.watch(() => {
    const { progress } = analyst;
    const table = progress?.table;
    // Between two positions the card stays, though empty, so that nothing jumps.
    if (progress || !session.analysing || session.view.outcome) card.hidden = !table;
    const content = JSON.stringify(table ?? null);
    if (content === shown) return;
    shown = content;

    // The card keeps the keyboard's place until the next position's moves come.
    if (list.querySelector(":focus-visible")) card.focus({ preventScroll: true });
    if (table) heading.textContent = `Endgame table · ${table.material}`;
    result.textContent = table ? (table.result ?? "Building the table. This is needed only once.") : "";
    list.replaceChildren(...(table?.turns ?? []).map((turn) => rowOf(session, turn)));
    if (card.matches(":focus-visible")) list.querySelector("button")?.focus();
  });
}
