// The Examples dialog: problems to solve and games to study.

import { Pieces } from "../board/pieces.js";
import { button, html, part } from "../dom.js";
import { newEntry } from "../storage/recent.js";
import { beginProblem } from "../tasks/problem.js";
import { wireDialog } from "./dialog.js";

/** @import { Session } from "../session.js" */
/** @import { SavedGame } from "../storage/keys.js" */

/** @param {Session} session */
export function wireExamples(session) {
  const dialog = wireDialog("examples");
  /** @param {SavedGame} saved */
  function open(saved) {
    dialog.close();
    session.open({ ...saved, entry: newEntry(true) });
  }

  /** @param {number} index */
  async function solve(index) {
    const [example, next] = session.catalogue.examples.slice(index);
    dialog.close();
    if (!example?.problem) return;
    await beginProblem(session, example.record, example.problem, next?.problem ? () => solve(index + 1) : undefined);
  }

  for (const [index, { title, caption, solver, pieces, record }] of session.catalogue.examples.entries()) {
    const flipped = solver === "black";
    const diagram = new Pieces();
    diagram.show(pieces, flipped);
    diagram.element.classList.add("diagram", session.gameNamed(record.variant).plainBoard ? "plain" : "chequered");
    const words = [html("strong", {}, title), html("span", {}, caption)];
    const study = () => open({ record, flipped, isLoaded: true });
    const item = html("li", {}, button({ class: "example" }, study, diagram.element, ...words));
    if (solver) item.append(button({ class: "small", title: `Solve ${title}` }, () => solve(index), "Try it"));
    part(solver ? "example-problems" : "example-games").append(item);
  }
}
