// Runs a review of the game, and lists the mistakes that it finds.

import { button, capitalised, find, html, onClick, part, setText } from "../dom.js";
import { complain } from "../messages.js";
import { faultsOf, findFaults } from "../review.js";
import { beginRetry } from "../tasks/retry.js";
import { printedLine } from "../tasks/task.js";
import { glyphOf } from "./glyphs.js";

/** @import { Analyst } from "../analyst.js" */
/** @import { Session } from "../session.js" */
/** @import { Fault, Review } from "../storage/keys.js" */

/**
 * @param {Session} session
 * @param {Fault} fault
 */
function rowOf(session, fault) {
  const from = session.study.mainLine()[fault.index] ?? session.study.root;
  const move = `${printedLine(from, from.children.slice(0, 1))}${glyphOf(fault.nag)}`;
  /** @type {(label: string, stage: "open" | "shown") => HTMLElement} */
  const offer = (label, stage) => {
    const attributes = { class: "small", "aria-label": `${label}: ${move}` };
    return button(attributes, () => beginRetry(session, fault, stage), label);
  };
  const side = html("span", { class: `side ${from.side}`, role: "img", "aria-label": capitalised(from.side) });
  const name = html("strong", { title: capitalised(fault.name) }, move);
  return html("li", {}, side, name, offer("Try again", "open"), offer("Better move", "shown"));
}

/** @param {Session} session */
function summaryOf(session) {
  const faults = faultsOf(session);
  const counts = session.catalogue.judgements.flatMap(({ name }) => {
    const count = faults.filter((fault) => fault.name === name).length;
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
    const faults = await findFaults(session, analyst, signal, (share) => {
      bar.value = share;
    });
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
    part("faults").replaceChildren(...faultsOf(session).map((fault) => rowOf(session, fault)));
    if (!review.faults) run(review, work.signal).catch(complain);
  });
}
