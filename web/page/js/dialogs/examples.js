// The Examples dialog: problems to solve and games to study.

import { Pieces } from "../board/pieces.js";
import { problemGame } from "../collections/collection.js";
import { solvedProblems } from "../collections/solved.js";
import { button, drawing, html, part } from "../dom.js";
import { newEntry } from "../storage/recent.js";
import { wireDialog } from "./dialog.js";

/** @import { Session } from "../session.js" */
/** @import { SavedGame } from "../storage/keys.js" */

/** @param {Session} session */
export function wireExamples(session) {
  const dialog = wireDialog("examples", () => {
    const solved = solvedProblems();
    for (const [id, tick] of ticks) tick.hidden = !solved.has(id);
  });
  /** @param {SavedGame} saved */
  function open(saved) {
    dialog.close();
    session.open({ ...saved, entry: newEntry(true) });
  }

  /** @type {Map<string, HTMLElement>} By the id of their problem. */
  const ticks = new Map();
  for (const { title, caption, solver, problem, pieces, record } of session.catalogue.examples) {
    const flipped = solver === "black";
    const diagram = new Pieces();
    diagram.show(pieces, flipped);
    diagram.element.classList.add("diagram", session.gameNamed(record.variant).plainBoard ? "plain" : "chequered");
    const tick = html("span", { class: "done", role: "img", "aria-label": "Solved", hidden: "" }, drawing("done"));
    if (problem?.id) ticks.set(problem.id, tick);
    const words = [html("strong", {}, title, tick), html("span", {}, caption)];
    const study = () => open({ record, flipped, isLoaded: true });
    const item = html("li", {}, button({ class: "example" }, study, diagram.element, ...words));
    if (problem) {
      item.append(
        button({ class: "small", title: `Solve ${title}` }, () => open(problemGame(record, problem)), "Try it"),
      );
    }
    part(solver ? "example-problems" : "example-games").append(item);
  }
}
