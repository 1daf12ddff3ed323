// Keyboard shortcuts, and the dialog that lists them.

import { wireDialog } from "./dialogs/dialog.js";
import { html, part } from "./dom.js";
import { isLeftOver, isOwnKey, trackFocus } from "./focus.js";

/** @import { Analyst } from "./analyst.js" */
/** @import { Tool } from "./annotate/panel.js" */
/** @import { Board } from "./board/board.js" */
/** @import { Session } from "./session.js" */
/** @import { Ply } from "./study.js" */

/** @type {Record<string, string>} */
const CAPS = { ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓", " ": "Space", Escape: "Esc" };

/**
 * The neighbouring variation at the nearest fork, at or before `ply`.
 * @param {Ply} ply
 * @param {number} offset
 */
function neighbour(ply, offset) {
  const fork = ply.path().findLast(({ parent }) => parent && parent.children.length > 1);
  const siblings = fork?.parent?.children ?? [];
  return fork && siblings[siblings.indexOf(fork) + offset];
}

function dropFocus() {
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}

/**
 * @param {Session} session
 * @param {Analyst} analyst
 * @param {Board} board
 * @param {(tool: Tool) => void} annotate
 */
export function wireKeys(session, analyst, board, annotate) {
  const press = (/** @type {string} */ id) => () => part(id).click();

  function playBest() {
    const best = analyst.progress?.lines[0]?.turns[0];
    if (best) session.play([best.turn], "engine");
  }

  function carryOn() {
    const next = part("task-buttons").firstElementChild;
    if (next instanceof HTMLElement && next.matches(".primary")) next.click();
  }

  function cancel() {
    if (session.made.length > 0) session.back();
    else if (board.selected || session.premove) board.pick(null);
    else dropFocus();
  }

  /** @type {[string, string, () => unknown][]} */
  const shortcuts = [
    ["ArrowLeft", "Previous move", press("go-back")],
    ["ArrowRight", "Next move", press("go-forward")],
    ["ArrowUp", "Previous variation", () => session.go((ply) => neighbour(ply, -1))],
    ["ArrowDown", "Next variation", () => session.go((ply) => neighbour(ply, 1))],
    ["Home", "First move", press("go-first")],
    ["End", "Last move", press("go-last")],
    ["b", "Go to the board", () => board.squares.focus()],
    ["m", "Type a move", () => part("move-text").focus()],
    ["Escape", "Cancel the move or premove, or leave the board", cancel],
    [" ", "Play the best move", playBest],
    ["a", "Write a comment", () => annotate("Comment")],
    ["g", "Give the move a glyph", () => annotate("Glyphs")],
    ["d", "Draw arrows and circles, or stop drawing", () => annotate("Draw")],
    ["t", "Edit the tags", () => part("annotate").hidden || part("open-tags").click()],
    ["u", "Undo an annotation, a deletion or a new main line", press("undo")],
    ["l", "Analysis on or off", press("analysing")],
    ["x", "Opening explorer on or off", () => part("explore").hidden || part("explore").click()],
    ["f", "Flip the board", press("flip-board")],
    ["v", "Sound on or off", press("switch-sound")],
    ["c", "Continue a lesson, a problem or a second try", carryOn],
    ["r", "Review the game", () => part("begin-review").hidden || part("begin-review").click()],
    ["e", "Set up a position", press("open-setup")],
    [
      "o",
      "Solve the position under a stipulation",
      () => part("open-solve").checkVisibility() && part("open-solve").click(),
    ],
    ["p", "Puzzles", press("open-puzzles")],
    ["[", "Previous in the collection", () => part("collection").hidden || part("previous-item").click()],
    ["]", "Next in the collection", () => part("collection").hidden || part("next-item").click()],
    ["s", "Share a link or a diagram", press("open-share")],
    ["n", "New game", press("open-new")],
    ["?", "This list", press("open-keys")],
  ];

  wireDialog("keys");
  for (const [key, meaning] of shortcuts) {
    const cap = CAPS[key] ?? (key.length === 1 ? key.toUpperCase() : key);
    part("keys").append(html("dt", {}, html("kbd", {}, cap)), html("dd", {}, meaning));
  }
  // These take no focus from the mouse, so that the keys go on stepping through the game.
  document.addEventListener("mousedown", (event) => {
    if (!(event.target instanceof Element) || !event.target.closest("#board, .move, .navigation")) return;
    event.preventDefault();
    dropFocus();
  });
  trackFocus();
  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    const isCommand = event.ctrlKey || event.metaKey;
    const name = isCommand && key === "z" ? "u" : key.toLowerCase();
    // Many keyboards need AltGr or Option for a bracket, and Windows reports AltGr as Ctrl and Alt.
    const isModified = event.altKey ? !"[]".includes(key) : isCommand && key !== "z";
    if (event.defaultPrevented || isModified || isOwnKey(event) || document.querySelector("dialog[open]")) return;
    const shortcut = shortcuts.find(([known]) => known.toLowerCase() === name);
    // A closed menu would change its choice at a letter or at Page Down.
    if (shortcut || (target instanceof HTMLSelectElement && /^(.|Page.*)$/.test(key))) event.preventDefault();
    // Otherwise the control would get a focus ring, and some browsers would press it when Space is released.
    if (shortcut && isLeftOver(target)) dropFocus();
    shortcut?.[2]();
  });
}
