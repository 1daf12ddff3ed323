// Set up: edits a position, says whether it is legal and why not, and puts it on the board.

import * as api from "../api.js";
import { wireDialog } from "../dialogs/dialog.js";
import { offerPosition } from "../dialogs/new-game.js";
import { button, capitalised, drawing, find, html, onClick, onSubmit, part, setText } from "../dom.js";
import { isEpdLine } from "../formats.js";
import { knownGame, listGames } from "../games.js";
import { messageOf, showError } from "../messages.js";
import { opposite } from "../study.js";
import { holdingInput } from "../typeahead.js";
import { UndoHistory } from "./history.js";
import { rightsOf, Setup } from "./setup.js";
import { SetupBoard } from "./setup-board.js";

/** @import { Session } from "../session.js" */
/** @import { View } from "../types.js" */

const EPD_REMARK = "That is a line of EPD. Remove what follows the position, or paste the line under Load.";

/**
 * @param {Setup} setup
 * @param {string} fen
 */
function viewOf({ game }, fen) {
  return api.view({ variant: game.name, fen, turns: [] });
}

/**
 * Says which pieces give a check that makes the position illegal, since in co-chess that can be hard to see.
 * @param {Setup} setup
 * @param {unknown} refusal
 */
async function explain(setup, refusal) {
  const cause = messageOf(refusal);
  if (!/in check/.test(cause)) return `${cause}.`;
  const turned = await viewOf(setup, setup.fen(opposite(setup.side))).catch(() => undefined);
  return turned?.check ? turned.check.description.replace("Check", cause) : `${cause}.`;
}

/**
 * @param {Setup} setup With the rights and the en passant square that were asked for.
 * @param {View} view
 */
function remarkOn({ game, rights, side, enPassant }, { fen, outcome, check }) {
  const [, , kept = "", keptSquare] = fen.split(" ");
  const dropped = rightsOf(game).filter(([letter]) => rights.has(letter) && !kept.includes(letter));
  const reason = game.hasLeap ? "a king in check has no leap" : "the king or the rook is not on its square";
  let loss = dropped.length > 0 ? ` Dropped, as ${reason}: ${dropped.map(([, name]) => name).join(", ")}.` : "";
  if (enPassant && enPassant !== keptSquare) loss += ` Dropped, as no pawn can take there: en passant on ${enPassant}.`;
  if (outcome) return `Legal, but the game is over: ${outcome.description}.${loss}`;
  return `A legal position${check ? `, with ${capitalised(side)} in check` : ""}.${loss}`;
}

/** @param {Session} session */
export function wireEditor(session) {
  const menu = find("setup-game", HTMLSelectElement);
  const fen = find("setup-fen", HTMLInputElement);
  const setup = new Setup(session.game);
  const board = new SetupBoard(setup, onEdit);
  let requests = 0;
  const history = new UndoHistory();
  /** Whether the last step was typed into the FEN, so that more typing belongs to it. */
  let isTyping = false;
  const undo = button({ class: "quiet repeatable", title: "Undo" }, () => travel(-1), drawing("undo-arrow"));
  const redo = button({ class: "quiet repeatable", title: "Redo" }, () => travel(1), drawing("redo-arrow"));
  part("setup-form").after(html("div", { id: "setup-history" }, undo, redo));
  const step = () => ({ game: setup.game.name, fen: setup.fen(), text: fen.value });
  const source = () => `${session.game.name} ${session.view.fen}`;
  listGames(menu);

  function draw() {
    board.draw();
    // These stay focusable, so that the keyboard keeps its place at the last step.
    [undo.ariaDisabled, redo.ariaDisabled] = [String(!history.peek(-1)), String(!history.peek(1))];
    find(`setup-${setup.side}`, HTMLInputElement).checked = true;
    for (const box of part("setup-rights").querySelectorAll("input")) box.checked = setup.rights.has(box.value);
  }

  /**
   * @param {View | undefined} view If the position is legal.
   * @param {string} text
   */
  function showVerdict(view, text) {
    setText("setup-verdict", text);
    part("setup-verdict").classList.toggle("illegal", !view);
    find("setup-analyse", HTMLButtonElement).disabled = !view;
    find("setup-play", HTMLButtonElement).disabled = !view || view.outcome !== null;
  }

  /** @param {boolean} isTyped Whether the FEN is the user's own text, which must be left alone. */
  async function judge(isTyped) {
    const request = ++requests;
    draw();
    try {
      const view = await viewOf(setup, fen.value);
      if (request !== requests) return;
      showVerdict(view, remarkOn(setup, view));
      setup.read(view.fen);
      if (!isTyped) fen.value = view.fen;
      history.amend(step());
      draw();
    } catch (refusal) {
      const text = isEpdLine(fen.value) ? EPD_REMARK : await explain(setup, refusal);
      if (request === requests) showVerdict(undefined, text);
    }
  }

  function onEdit() {
    startFrom(setup.fen());
  }

  /** @param {string} text */
  function startFrom(text) {
    fen.value = text;
    setup.read(text);
    isTyping = false;
    history.add(step());
    judge(false);
  }

  /** @param {number} offset Steps back or on. With 0, shows the step that the history is at. */
  function travel(offset) {
    const wanted = history.peek(offset);
    if (!wanted) return;
    const game = knownGame(wanted.game);
    if (!game) {
      // After a reload, the page has yet to ask about a game with rule settings.
      holdingInput(api.meetGame(wanted.game).then(() => travel(offset))).catch(showError);
      return;
    }
    history.update({ index: history.draft.index + offset });
    if (game !== setup.game || offset === 0) {
      setup.game = game;
      offerGame();
    }
    setup.read(wanted.fen);
    fen.value = wanted.text;
    isTyping = false;
    judge(true);
  }

  function offerGame() {
    const boxOf = (/** @type {[string, string]} */ [value, name]) =>
      html("label", {}, html("input", { type: "checkbox", value }), name);
    const rights = part("setup-rights");
    for (const old of rights.querySelectorAll("label")) old.remove();
    rights.append(...rightsOf(setup.game).map(boxOf));
    rights.hidden = rightsOf(setup.game).length === 0;
    menu.value = setup.game.name;
    setText("setup-notice", setup.game.notice ?? "");
    board.fillTray();
  }

  /** @param {boolean} analysing */
  async function use(analysing) {
    const record = await api.begin(setup.game.name, fen.value);
    const isOpen = await session.open({ record, analysing, flipped: board.flipped });
    if (isOpen) dialog.close();
    return isOpen;
  }

  const dialog = wireDialog("setup", () => {
    // An unfinished set-up is shown until the position on the main board changes. Undo still leads back to it.
    const isKept = source() === history.draft.source;
    board.flipped = isKept ? history.draft.flipped : session.flipped;
    history.update({ source: source(), flipped: board.flipped, isOpen: true });
    if (isKept) return travel(0);
    setup.game = session.game;
    offerGame();
    startFrom(session.view.fen);
  });
  dialog.addEventListener("close", () => history.update({ isOpen: dialog.open }));
  dialog.addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || event.altKey || !["z", "y"].includes(key)) return;
    event.preventDefault();
    travel(key === "y" || event.shiftKey ? 1 : -1);
  });

  menu.addEventListener("change", () => {
    setup.switchTo(session.gameNamed(menu.value));
    offerGame();
    onEdit();
  });
  fen.addEventListener("input", () => {
    setup.read(fen.value);
    if (isTyping) history.amend(step());
    else history.add(step());
    isTyping = true;
    judge(true);
  });
  part("setup-sides").addEventListener("change", () => {
    setup.side = find("setup-white", HTMLInputElement).checked ? "white" : "black";
    onEdit();
  });
  part("setup-rights").addEventListener("change", () => {
    const boxes = [...part("setup-rights").querySelectorAll("input")];
    setup.rights = new Set(boxes.filter(({ checked }) => checked).map(({ value }) => value));
    onEdit();
  });
  onClick("setup-clear", () => startFrom("8/8/8/8/8/8/8/8 w - - 0 1"));
  onClick("setup-start", () => startFrom(setup.game.arrays[0]?.fen ?? ""));
  onClick("setup-flip", () => {
    board.flipped = !board.flipped;
    history.update({ flipped: board.flipped });
    board.draw();
  });
  onSubmit("setup-form", () => use(true).catch(showError));
  onClick("setup-play", () => use(false).then((isOpen) => isOpen && offerPosition(), showError));
  if (history.draft.isOpen && source() === history.draft.source) part("open-setup").click();
}
