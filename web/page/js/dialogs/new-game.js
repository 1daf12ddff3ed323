// The New game dialog: the game and its rules, its starting position, the opponent and the clock.

import * as api from "../api.js";
import { capitalised, find, onSubmit, part, setText } from "../dom.js";
import { matchFrom } from "../match.js";
import { showError } from "../messages.js";
import { prefer, preferences } from "../storage/keys.js";
import { wireDialog } from "./dialog.js";
import { newGameForm, radios } from "./new-game-form.js";
import { RuleSettings } from "./rule-settings.js";

/** @import { Session } from "../session.js" */
/** @import { Match } from "../storage/keys.js" */
/** @import { GameInfo } from "../types.js" */

/** Stands in the list of starting arrays for the position on the board. */
const HERE = "";
/** The fields that are set as they were for the last game. The game itself is the one on the board. */
const REMEMBERED = ["opponent", "color", "level", "minutes", "increment"];

/** Opens New game, for a game from the position on the board. */
export function offerPosition() {
  part("open-new").click();
  for (const input of part("new-starts").querySelectorAll("input")) if (input.value === HERE) input.click();
}

/** @returns {Match["clock"]} */
function chosenClock() {
  const [minutes, seconds] = ["new-minutes", "new-increment"].map((id) => find(id, HTMLInputElement).valueAsNumber);
  if (seconds && !minutes) throw new Error("An increment needs a clock. Give the minutes too, or clear the increment.");
  return minutes ? { start: 1000 * Math.round(60 * minutes), increment: 1000 * (seconds || 0), spent: 0 } : undefined;
}

/** @param {Session} session */
export function wireNewGame(session) {
  const form = part("new-dialog").appendChild(newGameForm(session.catalogue));
  const level = find("new-level", HTMLInputElement);
  const book = find("new-book", HTMLInputElement);
  const { topLevel } = session.catalogue;
  const chosen = (/** @type {string} */ name) => String(new FormData(form).get(name));
  const [minutes, increment] = [find("new-minutes", HTMLInputElement), find("new-increment", HTMLInputElement)];
  const field = (/** @type {string} */ name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

  const rules = new RuleSettings(session.game, showGame);
  /** @type {string | undefined} It stays chosen for as long as the game has it. */
  let wantedStart;

  function recall() {
    book.checked = preferences().newGame?.book !== "false";
    wantedStart = preferences().newGame?.start || undefined;
    for (const name of REMEMBERED) field(name).value = preferences().newGame?.[name] ?? field(name).value;
  }

  /** @param {GameInfo} game */
  function showGame({ preset, arrays, notice, pieces }) {
    field("game").value = preset;
    const starts = arrays.map((array) => [array.name, capitalised(array.name)]);
    // The position may be played under other rules, if they are for the same pieces.
    const isSameArmy = JSON.stringify(pieces) === JSON.stringify(session.game.pieces);
    const isOver = rules.game.name === session.game.name && session.view.outcome !== null;
    if (isSameArmy && !isOver) starts.push([HERE, "This position"]);
    for (const old of part("new-starts").querySelectorAll("label")) old.remove();
    part("new-starts").append(...radios("start", starts));
    for (const input of part("new-starts").querySelectorAll("input")) input.checked ||= input.value === wantedStart;
    setText("new-notice", notice ?? "");
  }

  function showSettings() {
    const remark = { 0: ": a beginner", [topLevel]: ": full strength" }[level.valueAsNumber] ?? ` of ${topLevel}`;
    setText("new-level-text", level.value + remark);
    const time = minutes.value || increment.value ? `${minutes.valueAsNumber}+${increment.valueAsNumber || 0}` : "";
    for (const chip of part("new-times").querySelectorAll("input")) chip.checked = chip.value === time;
    const uses = { engine: ["engine"], colors: ["engine", "friend"], clock: ["engine", "person"] };
    for (const [name, opponents] of Object.entries(uses)) {
      find(`new-${name}`, HTMLFieldSetElement).disabled = !opponents.includes(chosen("opponent"));
    }
  }

  async function start() {
    const [array, opponent] = [chosen("start"), chosen("opponent")];
    const isWhite = chosen("color") === "random" ? Math.random() < 0.5 : chosen("color") === "white";
    const side = isWhite ? "black" : "white";
    /** @type {Match} */
    const match = { engine: opponent === "engine" ? side : null, level: level.valueAsNumber };
    if (match.engine && !book.checked) match.isWithoutBook = true;
    if (opponent === "friend") match.friend = { id: "", side };
    else if (opponent !== "none") match.clock = chosenClock();
    const fields = REMEMBERED.map((name) => [name, field(name).value]);
    prefer({ newGame: { ...Object.fromEntries(fields), start: array, book: String(book.checked) } });
    // The user may move at once. The page holds that input until the game has come.
    dialog.close();
    await rules.settled();
    const { name, arrays } = rules.game;
    const fen = arrays.find((each) => each.name === array)?.fen ?? session.view.fen;
    const isContinued = array === HERE && name === session.game.name;
    const record = isContinued ? session.study.recordTo(session.ply) : await api.begin(name, fen);
    const saved = opponent === "none" ? { record, at: record.nodes.length - 1 } : matchFrom(record, match);
    await session.open(saved);
  }

  const dialog = wireDialog("new", () => {
    recall();
    rules.choose(session.game);
    showSettings();
    form.querySelector("input:checked")?.closest("label")?.control?.focus();
  });
  part("new-games").addEventListener("change", () => rules.choose(session.gameNamed(chosen("game"))));
  part("new-starts").addEventListener("change", () => {
    wantedStart = chosen("start");
  });
  part("new-times").addEventListener("input", () => {
    [minutes.value = "", increment.value = ""] = chosen("time").split("+");
  });
  form.addEventListener("input", showSettings);
  onSubmit("new-form", () =>
    start().catch((problem) => {
      // The choices are kept, so that the one at fault can be changed.
      if (!dialog.open) dialog.showModal();
      showError(problem);
    }),
  );
}
