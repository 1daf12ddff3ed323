// The Puzzles dialog, where the user chooses a game and a grade of difficulty.

import { openItem, puzzlesOf } from "../collections/collection.js";
import { solvedProblems } from "../collections/solved.js";
import { button, capitalised, find, html, part } from "../dom.js";
import { clearMessages, showError } from "../messages.js";
import { wireDialog } from "./dialog.js";

/** @import { Collection } from "../collections/collection.js" */
/** @import { Session } from "../session.js" */

/** @param {Session} session */
export function wirePuzzles(session) {
  const game = find("puzzles-game", HTMLSelectElement);
  const grades = part("puzzle-grades");
  game.append(...session.catalogue.games.map(({ name, title }) => html("option", { value: name }, title)));

  /**
   * @param {Collection} puzzles
   * @param {string} grade
   */
  function rowOf(puzzles, grade) {
    const solved = solvedProblems();
    const all = puzzles.items.filter(({ comment }) => comment === grade);
    const unsolved = all.filter(({ id }) => !solved.has(id ?? ""));
    const first = puzzles.items.findIndex((item) => item === (unsolved[0] ?? all[0]));
    const start = () => openItem(session, puzzles, first).then((isOpen) => isOpen && dialog.close(), showError);
    const done = all.length - unsolved.length;
    const bar = html("progress", { max: all.length, value: done, "aria-hidden": "true" });
    const words = [html("strong", {}, capitalised(grade)), " ", html("span", {}, `${done} of ${all.length} solved`)];
    return html("li", {}, button({}, start, ...words, bar));
  }

  async function listGrades() {
    const wanted = game.value;
    clearMessages();
    grades.replaceChildren();
    const puzzles = await puzzlesOf(session, wanted).catch((problem) => {
      if (wanted === game.value) showError(`The puzzles could not be fetched: ${problem.message}`);
    });
    if (!puzzles || wanted !== game.value) return;
    const names = new Set(puzzles.items.flatMap(({ comment }) => comment ?? []));
    grades.replaceChildren(...[...names].map((grade) => rowOf(puzzles, grade)));
  }

  const dialog = wireDialog("puzzles", () => {
    // A game with rule settings is offered the puzzles of its preset.
    game.value = session.game.preset;
    listGrades();
  });
  game.addEventListener("change", listGrades);
}
