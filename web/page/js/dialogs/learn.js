// The Learn dialog, and the buttons that start the lesson of the game on the board.

import { button, drawing, find, html, onClick, part, setText } from "../dom.js";
import { LESSONS } from "../lessons/index.js";
import { showError } from "../messages.js";
import { preferences } from "../storage/keys.js";
import { beginLesson } from "../tasks/lesson.js";
import { wireDialog } from "./dialog.js";

/** @import { Session } from "../session.js" */
/** @import { GameInfo } from "../types.js" */

/** @param {Session} session */
export function wireLearn(session) {
  /** @param {string} name */
  function begin(name) {
    dialog.close();
    beginLesson(session, name).catch(showError);
  }

  /** @param {GameInfo} game */
  function rowOf({ name, title }) {
    const lesson = LESSONS[name];
    if (!lesson) return [];
    const words = [html("strong", {}, title), html("span", {}, lesson.topics)];
    const tick = html("span", { class: "done", role: "img", "aria-label": "Done" }, drawing("done"));
    const marks = preferences().lessons?.includes(name) ? [tick] : [];
    return html(
      "li",
      {},
      button({ class: "quiet game" }, () => begin(name), ...words, ...marks),
    );
  }

  const dialog = wireDialog("learn", () => {
    part("lessons").replaceChildren(...session.catalogue.games.flatMap(rowOf));
    part("lessons").querySelector("button")?.focus();
  });
  for (const id of ["learn-this", "this-game"]) onClick(id, () => begin(session.study.variant));
  session.watch(() => {
    const isOffered = session.study.variant in LESSONS && session.task?.kind !== "lesson";
    for (const id of ["learn-this", "game-lesson"]) part(id).hidden = !isOffered;
    find("this-game", HTMLButtonElement).disabled = !isOffered;
    setText("game-title", session.game.title);
  });
}
