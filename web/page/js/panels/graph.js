// White's chances over the main line. A click goes to that move, and a drag runs through the game.

import { scoreOf } from "../analyst.js";
import { html, part, svg } from "../dom.js";
import { moveNumber } from "../study.js";

/** @import { Analyst } from "../analyst.js" */
/** @import { Session } from "../session.js" */
/** @import { Ply } from "../study.js" */

/** @param {{ share: number }} score */
function heightOf({ share }) {
  return 0.96 - 0.92 * share;
}

/** @param {Ply | undefined} ply */
function labelOf(ply) {
  return `${ply?.parent ? `${moveNumber(ply.count)} ${ply.san}` : "Start"}  ${(ply && scoreOf(ply)?.text) ?? ""}`;
}

/**
 * @param {{ x: number, y: number }[]} curve
 * @param {number} edge
 */
function areaBetween(curve, edge) {
  const points = curve.map(({ x, y }) => `L${x} ${y}`).join("");
  return curve[0] ? `M${curve[0].x} ${edge}${points}V${edge}z` : "";
}

/**
 * @param {Session} session
 * @param {Analyst} analyst
 */
export function wireGraph(session, analyst) {
  const graph = part("graph");
  const plot = svg("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none" });
  const label = html("span");
  graph.append(plot, label);

  /** @param {MouseEvent} event */
  function plyUnder({ clientX }) {
    const { left, width } = graph.getBoundingClientRect();
    const plies = session.study.mainLine();
    return plies[Math.round(Math.min(Math.max((clientX - left) / width, 0), 1) * (plies.length - 1))];
  }

  /** @type {Ply | undefined} */
  let pointedAt;
  function drawLabel() {
    label.textContent = labelOf(pointedAt ?? session.ply);
    label.classList.toggle("resting", !pointedAt);
  }

  /** @type {Ply | undefined} The latest ply of a drag. The board skips those that the drag has already passed. */
  let wanted;
  /** @param {MouseEvent} event */
  function goTo(event) {
    const isWaiting = wanted !== undefined;
    wanted = plyUnder(event);
    if (isWaiting) return;
    session.go(() => {
      const ply = wanted;
      wanted = undefined;
      return ply;
    });
  }

  /** @type {PointerEvent | undefined} */
  let press;
  graph.addEventListener("pointerdown", (event) => {
    press = event.button === 0 ? event : undefined;
    graph.setPointerCapture(event.pointerId);
  });
  graph.addEventListener("pointerup", (event) => press && goTo(event));
  graph.addEventListener("lostpointercapture", () => {
    press = undefined;
  });
  graph.addEventListener("pointerleave", () => {
    pointedAt = undefined;
    drawLabel();
  });
  graph.addEventListener("pointermove", (event) => {
    const ply = plyUnder(event);
    // A finger that goes up or down is scrolling the page.
    const isAlong = press && Math.abs(event.clientX - press.clientX) > Math.abs(event.clientY - press.clientY);
    if (isAlong && ply !== session.ply) goTo(event);
    pointedAt = ply;
    drawLabel();
  });

  analyst.watch(() => {
    const plies = session.study.mainLine();
    const isReviewed = session.review?.turns === session.study.mainTurns() && !session.isPlaying;
    graph.hidden = !(session.analysing || isReviewed) || plies.length < 2;
    if (graph.hidden) return;
    const across = (/** @type {number} */ index) => index / (plies.length - 1);
    /** @type {{ x: number, y: number }[][]} Stretches of positions that have a score. */
    const runs = [[]];
    for (const [index, ply] of plies.entries()) {
      const score = scoreOf(ply);
      if (score) runs.at(-1)?.push({ x: across(index), y: heightOf(score) });
      else runs.push([]);
    }
    const areaTo = (/** @type {number} */ edge) => runs.map((run) => areaBetween(run, edge)).join("");
    const here = plies.indexOf(session.ply);
    graph.ariaLabel = `Evaluation graph: ${runs.flat().length} of ${plies.length} positions`;
    graph.ariaValueMax = String(plies.length - 1);
    graph.ariaValueNow = String(Math.max(here, 0));
    graph.ariaValueText = labelOf(session.ply);
    const dots = session.mistakes.map(({ index, score }) => `M${across(index + 1)} ${heightOf(score)}h0`);
    drawLabel();
    plot.replaceChildren(
      svg("path", { class: "black", d: areaTo(0) }),
      svg("path", { class: "white", d: areaTo(1) }),
      svg("path", { class: "level", d: "M0 0.5H1" }),
      svg("path", { class: "here", d: here < 0 ? "" : `M${across(here)} 0V1` }),
      svg("path", { class: "faults", d: dots.join("") }),
    );
  });
}
