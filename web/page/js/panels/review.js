// Runs a review of the game, and shows each side's accuracy and mistakes.

import * as api from "../api.js";
import { button, capitalised, find, html, onClick, part } from "../dom.js";
import { showError } from "../messages.js";
import { opposite } from "../study.js";
import { beginRetry, mistakesBy } from "../tasks/retry.js";
import { printedLine } from "../tasks/task.js";
import { glyphOf } from "./glyphs.js";

/** @import { Analyst } from "../analyst.js" */
/** @import { Session } from "../session.js" */
/** @import { Review } from "../storage/keys.js" */
/** @import { Color, Mistake } from "../types.js" */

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
  const title = `${capitalised(mistake.name)}: from ${mistake.betterScore.text} to ${mistake.score.text}`;
  const name = button({ class: "quiet fault", title }, () => session.go(() => from.children[0]), move);
  return html("li", { "data-index": mistake.index }, name, offer("Try again", "open"), offer("Better move", "shown"));
}

/**
 * The user's side first, each with its player's name and the heading of its mistakes.
 * @param {Session} session
 */
function playersOf({ study, match, opponent }) {
  const first = opponent ? opposite(opponent) : "white";
  return [first, opposite(first)].map((side) => {
    const other = match?.friend ? "Your friend" : "Dilaram";
    const name = opponent ? (side === opponent ? other : "You") : study.tag(capitalised(side)) || capitalised(side);
    return { side, name, heading: name === "You" ? "Your mistakes" : `${name}’s mistakes` };
  });
}

/**
 * @param {Session} session
 * @param {{ side: Color, name: string }} player
 */
function summaryOf(session, { side, name }) {
  const mistakes = mistakesBy(session, side);
  const counts = session.catalogue.judgements.flatMap((kind) => {
    const count = mistakes.filter((mistake) => mistake.name === kind).length;
    return count === 0 ? [] : [`${count}\u00a0${count === 1 ? kind : `${kind.replace(/y$/, "ie")}s`}`];
  });
  const percent = session.review?.accuracy?.[side] ?? null;
  const mark = html("span", { class: `side ${side}`, role: "img", "aria-label": capitalised(side) });
  const accuracy =
    percent === null ? [] : [html("span", { class: "accuracy" }, html("strong", {}, `${percent}%`), " accuracy")];
  const lines = [
    html("span", { class: "name" }, mark, html("span", {}, name)),
    ...accuracy,
    html("small", {}, counts.join(", ") || "No mistakes"),
  ];
  return html("span", { class: "summary" }, ...lines.flatMap((line) => [line, " "]));
}

/**
 * @param {Session} session
 * @param {{ side: Color, heading: string }} player
 */
function listOf(session, { side, heading }) {
  const rows = mistakesBy(session, side).map((mistake) => rowOf(session, mistake));
  return rows.length > 0
    ? [html("li", {}, html("h3", {}, heading), html("ol", { "aria-label": heading }, ...rows))]
    : [];
}

/** @param {Session} session */
function markCurrent({ study, ply }) {
  const index = String(study.mainLine().indexOf(ply) - 1);
  for (const row of part("faults").querySelectorAll("[data-index]")) {
    row.classList.toggle("current", row.getAttribute("data-index") === index);
  }
}

/**
 * @param {Session} session
 * @param {Analyst} analyst
 */
export function wireReview(session, analyst) {
  const bar = find("review-progress", HTMLProgressElement);
  /** @type {Review | null} */
  let shown = null;
  /** @type {[string, string][]} They name the players. */
  let shownTags = [];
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
      if (session.review === review) session.review = { ...review, faults, accuracy: last.review?.accuracy };
    });
    part("review").scrollIntoView({ block: "nearest" });
  }

  /** @param {Review} review */
  function draw({ faults }) {
    const players = playersOf(session);
    shownTags = session.study.tags;
    bar.hidden = faults !== undefined;
    const summary = faults ? players.map((player) => summaryOf(session, player)) : ["Looking for mistakes…"];
    part("review-text").replaceChildren(...summary);
    part("faults").replaceChildren(...players.flatMap((player) => listOf(session, player)));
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
    if (review && (review !== shown || session.study.tags !== shownTags)) draw(review);
    if (review) markCurrent(session);
    if (review === shown) return;
    shown = review;
    work.abort();
    work = new AbortController();
    if (review && !review.faults) run(review, work.signal).catch(showError);
  });
}
