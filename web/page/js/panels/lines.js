// The engine's opinion of the position on the board: the score, the bar and the best lines.

import { scoreOf } from "../analyst.js";
import { button, find, html, onClick, part, setText } from "../dom.js";
import { outage } from "../outage.js";
import { moveNumber } from "../study.js";
import { sanParts } from "./moves.js";

/** @import { Analyst } from "../analyst.js" */
/** @import { Session } from "../session.js" */
/** @import { BestLine } from "../types.js" */

const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 2 });

/**
 * @param {Session} session
 * @param {BestLine | undefined} line
 */
function rowOf(session, line) {
  if (!line) return html("li");
  const turns = line.turns.map(({ turn }) => turn);
  const moves = line.turns.map(({ san }, index) => {
    const count = session.ply.count + index + 1;
    const number = html("span", { class: "count" }, index === 0 || count % 2 === 1 ? moveNumber(count) : "");
    const play = () => session.play(turns.slice(0, index + 1), "engine");
    return button({ class: "move", tabindex: -1 }, play, number, ...sanParts(san));
  });
  return html("li", {}, html("strong", {}, line.score.text), html("div", {}, ...moves));
}

/**
 * @param {Session} session
 * @param {Analyst} analyst
 */
function progressText({ analysing, view }, { progress }) {
  const depth = progress?.lines[0]?.depth;
  if (!analysing) return "Analysis is off";
  if (view.outcome) return "The game is over";
  if (view.waiting.length > 0) return "Waiting for the move";
  if (outage() && !progress?.isOver) return "Waiting for Dilaram";
  if (!progress || !depth) return "Thinking…";
  if (progress.table?.result) return "From the table";
  return progress.isOver ? `Depth ${depth}` : `Depth ${depth} · ${COMPACT.format(progress.nodesPerSecond)} n/s`;
}

/**
 * @param {Session} session
 * @param {Analyst} analyst
 */
export function wireLines(session, analyst) {
  const toggle = find("analysing", HTMLInputElement);
  const count = find("line-count", HTMLSelectElement);
  const [bar, list] = [part("bar"), part("lines")];
  for (let lines = 1; lines <= session.catalogue.maxLines; lines += 1) {
    count.append(html("option", { value: lines }, lines === 1 ? "1 line" : `${lines} lines`));
  }
  count.value = String(analyst.lineCount);
  count.addEventListener("change", () => analyst.showLines(Number(count.value)));
  toggle.addEventListener("change", () => session.set({ analysing: toggle.checked }));
  onClick("deeper", () => analyst.goDeeper());

  // A move that is replaced between the press and the release would get no click.
  let isPressed = false;
  list.addEventListener("pointerdown", () => {
    isPressed = true;
  });
  for (const release of ["pointerup", "pointercancel"]) {
    window.addEventListener(release, () => {
      isPressed = false;
    });
  }

  analyst.watch(() => {
    const { analysing, flipped, ply } = session;
    const lines = analyst.progress?.lines ?? [];
    const score = analysing ? (lines[0]?.score ?? scoreOf(ply)) : undefined;
    toggle.checked = analysing;
    count.hidden = !analysing;
    list.hidden = !analysing;
    part("deeper").hidden = !analyst.progress?.isOver || analyst.isEndless || !!analyst.progress.table;
    setText("score", score?.text ?? "");
    setText("progress", progressText(session, analyst));
    bar.classList.toggle("off", !analysing);
    bar.classList.toggle("flipped", flipped);
    bar.ariaLabel = `Evaluation ${score?.text ?? "unknown"}`;
    if (score) bar.style.setProperty("--share", String(score.share));
    if (isPressed) return;
    list.replaceChildren(...Array.from({ length: analyst.lineCount }, (_, rank) => rowOf(session, lines[rank])));
  });
}
