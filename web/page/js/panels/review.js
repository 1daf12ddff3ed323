// Runs a review of the game, and lists the mistakes that it finds.

import * as api from "../api.js";
import { button, capitalised, find, html, onClick, part, setText } from "../dom.js";
import { showError } from "../messages.js";
import { beginRetry } from "../tasks/retry.js";
import { printedLine } from "../tasks/task.js";
import { glyphOf } from "./glyphs.js";

/** @import { Analyst } from "../analyst.js" */
/** @import { Session } from "../session.js" */
/** @import { Review } from "../storage/keys.js" */
/** @import { Mistake } from "../types.js" */

/**
 * @param {Session} session
 * @param {Mistake} mistake
 */
function rowOf(session, mistake) {
  const from = session.study.mainLine()[mistake.index] ?? session.study.root;
  const move = `${printedLine(from, from.children.slice(0, 1))}${glyphOf(mistake.nag)}`;
  /** @type {(label: string, stage: "open" | "shown") => HTMLElement} */
  const offer = (label, stage) => {
    const attributes = { class: "small", "aria-label": `${label}: ${move}` };
    return button(attributes, () => beginRetry(session, mistake, stage), label);
  };
  const side = html("span", { class: `side ${from.side}`, role: "img", "aria-label": capitalised(from.side) });
  const name = html("strong", { title: capitalised(mistake.name) }, move);
  return html("li", {}, side, name, offer("Try again", "open"), offer("Better move", "shown"));
}

/** @param {Session} session */
function summaryOf(session) {
  const counts = session.catalogue.judgements.flatMap((name) => {
    const count = session.mistakes.filter((mistake) => mistake.name === name).length;
    return count === 0 ? [] : [`${count} ${count === 1 ? name : `${name.replace(/y$/, "ie")}s`}`];
  });
  return counts.join(", ") || "No mistakes were found.";
}

/**
 * @param {Session} session
 * @param {Analyst} analyst
 */
export function wireReview(session, analyst) {
  const bar = find("review-progress", HTMLProgressElement);
  /** @type {Review | null} */
  let shown = null;
  let work = new AbortController();

  /**
   * @param {Review} review
   * @param {AbortSignal} signal
   */
  async function run(review, signal) {
    bar.value = 0;
    const { study } = session;
    const plies = study.mainLine();
    /** @param {import("../types.js").Progress} progress */
    function onProgress({ review: found }) {
      const scores = found?.scores ?? [];
      analyst.keep(scores.map(({ index, ...score }) => [plies[index], score]));
      bar.value = scores.length / plies.length;
    }
    const last = await api.search(study.line(study.root.end()), { kind: "review", first: 0 }, signal, onProgress);
    const faults = last.review?.mistakes ?? [];
    await session.act(() => {
      if (session.review === review) session.review = { ...review, faults };
    });
  }

  onClick("begin-review", () => {
    session.act(() => {
      session.review = { turns: session.study.mainTurns() };
      session.analysing = false;
    });
  });
  onClick("close-review", () => session.set({ review: null }));

  session.watch(() => {
    const isCurrent = !session.isPlaying && session.review?.turns === session.study.mainTurns();
    const review = isCurrent ? session.review : null;
    part("review").hidden = !review || session.task !== null;
    const isBusy = review !== null || session.isPlaying || session.task !== null;
    part("begin-review").hidden = isBusy || session.study.mainLine().length < 3;
    part("begin-review").classList.toggle("primary", session.isInMatch);
    if (review === shown) return;
    shown = review;
    work.abort();
    work = new AbortController();
    if (!review) return;
    bar.hidden = review.faults !== undefined;
    setText("review-text", review.faults ? summaryOf(session) : "Looking for mistakes…");
    part("faults").replaceChildren(...session.mistakes.map((mistake) => rowOf(session, mistake)));
    if (!review.faults) run(review, work.signal).catch(showError);
  });
}
