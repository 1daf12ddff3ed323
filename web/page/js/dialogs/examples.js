import { Men } from "../board/men.js";
import { button, html, part } from "../dom.js";
import { matchFrom } from "../match.js";
import { newEntry } from "../storage/recent.js";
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

  for (const { title, caption, solver, men, record } of session.catalogue.examples) {
    const flipped = solver === "black";
    const diagram = new Men();
    diagram.show(men, flipped);
    diagram.element.classList.add("diagram", session.gameNamed(record.variant).plainBoard ? "plain" : "chequered");
    const words = [html("strong", {}, title), html("span", {}, caption)];
    const study = () => open({ record, flipped, isLoaded: true });
    const item = html("li", {}, button({ class: "example" }, study, diagram.element, ...words));
    if (solver) {
      const problem = { ...record, nodes: [], result: "*" };
      const level = session.catalogue.topLevel;
      const solve = () => open(matchFrom(problem, { engine: flipped ? "white" : "black", level }));
      item.append(button({ class: "small", title: `Play ${title} against the engine` }, solve, "Try it"));
    }
    part(solver ? "example-problems" : "example-games").append(item);
  }
}
