import * as api from "../api.js";
import { capitalised, find, html, onSubmit, part, setText } from "../dom.js";
import { matchFrom } from "../match.js";
import { complain } from "../messages.js";
import { wireDialog } from "./dialog.js";

/** @import { Session } from "../session.js" */
/** @import { GameRecord } from "../types.js" */

/** Stands in the list of starting arrays for the position on the board. */
const HERE = "";

/**
 * The moves that led to the position on the board, and nothing else.
 * @param {Session} session
 * @returns {GameRecord}
 */
function recordSoFar({ study, ply }) {
  const nodes = ply.path().map(({ turn, san }, index) => {
    return { parent: index === 0 ? null : index - 1, turn, san, nags: [], before: [], after: [] };
  });
  return { ...study.record(), tags: [], comments: [], nodes, result: "*" };
}

/**
 * @param {string} id A fieldset.
 * @param {string} name
 * @param {[string, string][]} options Values and their labels.
 * @param {string | undefined} chosen
 */
function offer(id, name, options, chosen) {
  for (const old of part(id).querySelectorAll("label")) old.remove();
  for (const [value, label] of options) {
    const input = html("input", { type: "radio", name, value });
    input.checked = value === chosen;
    part(id).append(html("label", {}, input, label));
  }
}

/** @param {Session} session */
export function wireNewGame(session) {
  const form = find("new-form", HTMLFormElement);
  const level = find("new-level", HTMLInputElement);
  const { games, topLevel } = session.catalogue;
  const chosen = (/** @type {string} */ name) => String(new FormData(form).get(name));
  level.max = String(topLevel);

  function offerStarts() {
    const { name, arrays, notice } = session.gameNamed(chosen("game"));
    /** @type {[string, string][]} */
    const starts = arrays.map((array) => [array.fen, capitalised(array.name)]);
    if (name === session.study.variant && !session.view.outcome) starts.push([HERE, "This position"]);
    offer("new-starts", "start", starts, arrays[0]?.fen);
    setText("new-notice", notice ?? "");
  }

  function showEngineSettings() {
    const remark = { 0: ": a beginner", [topLevel]: ": full strength" }[level.valueAsNumber] ?? ` of ${topLevel}`;
    setText("new-level-text", level.value + remark);
    find("new-engine", HTMLFieldSetElement).disabled = chosen("opponent") !== "engine";
  }

  async function start() {
    const [fen, opponent] = [chosen("start"), chosen("opponent")];
    const record = fen === HERE ? recordSoFar(session) : await api.begin(chosen("game"), fen);
    const isWhite = chosen("color") === "random" ? Math.random() < 0.5 : chosen("color") === "white";
    const engine = isWhite ? "black" : "white";
    const saved =
      opponent === "none"
        ? { record, at: record.nodes.length - 1 }
        : matchFrom(record, { engine: opponent === "engine" ? engine : null, level: level.valueAsNumber });
    if (await session.open(saved)) dialog.close();
  }

  const dialog = wireDialog("new", () => {
    offer(
      "new-games",
      "game",
      games.map(({ name, title }) => [name, title]),
      session.study.variant,
    );
    offerStarts();
    showEngineSettings();
    form.querySelector("input:checked")?.closest("label")?.control?.focus();
  });
  part("new-games").addEventListener("change", offerStarts);
  form.addEventListener("input", showEngineSettings);
  onSubmit("new-form", () => start().catch(complain));
}
