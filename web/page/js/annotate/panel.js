// The Annotate panel under the moves, and the ways to open it at one of its tools.

import { wireTags } from "../dialogs/tags.js";
import { button, drawing, html, part } from "../dom.js";
import { canAnnotate } from "../edits.js";
import { Pen } from "./pen.js";
import { Shapes } from "./shapes.js";
import { commentTool, drawTool, glyphTool } from "./tools.js";

/** @import { Board } from "../board/board.js" */
/** @import { Session } from "../session.js" */

/** @typedef {"Comment" | "Glyphs" | "Draw"} Tool */

/**
 * @param {Session} session
 * @param {Board} board
 * @returns {(tool: Tool) => void} Opens a tool, and gives it the keyboard.
 */
export function wireAnnotating(session, board) {
  const shapes = new Shapes(session);
  const pen = new Pen(session, shapes);
  board.element.append(shapes.element);
  /** @type {Tool | null} */
  let current = null;

  /** @type {[Tool, HTMLElement][]} */
  const bodies = [
    ["Comment", commentTool(session)],
    ["Glyphs", glyphTool(session)],
    ["Draw", drawTool(session, shapes, pen)],
  ];
  const tools = bodies.map(([name, body]) => {
    return { name, body, tab: button({ class: "quiet small" }, () => show(name), name) };
  });
  const tags = html("button", { type: "button", id: "open-tags", class: "quiet small" }, "Tags…");
  const close = button({ class: "quiet dismiss", title: "Stop annotating" }, () => show(null), drawing("close"));
  const tabs = html("div", { class: "tabs" }, ...tools.map(({ tab }) => tab), tags);
  const attributes = { id: "annotating", class: "panel", "aria-label": "Annotate" };
  const panel = html("section", attributes, tabs, ...tools.map(({ body }) => body), close);
  const opener = button({ id: "annotate", class: "quiet", title: "Annotate" }, () => toggle(), drawing("comment"));
  part("actions").before(panel);
  part("go-last").after(opener);
  wireTags(session);

  function draw() {
    if (!canAnnotate(session)) current = null;
    panel.hidden = current === null;
    opener.hidden = !canAnnotate(session);
    opener.ariaExpanded = String(current !== null);
    for (const { name, body, tab } of tools) {
      body.hidden = name !== current;
      tab.ariaPressed = String(name === current);
    }
    pen.turn(current === "Draw");
  }

  /** @param {Tool | null} tool */
  function show(tool) {
    const hadFocus = panel.querySelector(":focus-visible") !== null;
    current = tool;
    board.select(null);
    draw();
    if (!current && hadFocus) opener.focus();
    if (current) panel.scrollIntoView({ block: "nearest" });
  }

  function toggle() {
    const isByKey = opener.matches(":focus-visible");
    show(current ? null : "Comment");
    // A finger's focus would bring up the screen's keyboard, whichever tool is wanted.
    if (current && (isByKey || matchMedia("(hover: hover)").matches)) focusTool();
  }

  function focusTool() {
    if (current === "Draw") return board.squares.focus();
    const control = panel.querySelector(current === "Comment" ? "textarea:last-child" : "#glyph-tool button");
    if (current && control instanceof HTMLElement) control.focus();
  }

  session.watch(draw);
  return (tool) => {
    // The pen takes the place of moving, so its key also puts it down.
    show(tool === "Draw" && current === "Draw" ? null : tool);
    focusTool();
  };
}
