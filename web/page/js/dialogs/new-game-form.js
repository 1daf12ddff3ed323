// Builds the fields of the New game dialog.

import { html } from "../dom.js";

/** @import { Catalogue } from "../types.js" */

/** Minutes and seconds of increment. */
const TIME_CONTROLS = ["1+0", "3+2", "5+0", "10+0", "15+10"];
const OPPONENTS = { engine: "The engine", person: "A person here", friend: "A friend, by link", none: "None: analyse" };
const COLORS = { white: "White", black: "Black", random: "Random" };

/**
 * @param {string} name
 * @param {string[][]} options Values and their labels. The first is chosen.
 */
export function radios(name, options) {
  return options.map(([value = "", label = ""], index) => {
    const input = html("input", { type: "radio", name, value });
    input.checked = index === 0;
    return html("label", {}, input, label);
  });
}

/**
 * @param {string} id
 * @param {string} legend
 * @param {HTMLElement[]} labels
 * @param {string} style
 */
function choices(id, legend, labels, style = "") {
  return html("fieldset", { id, class: `choices ${style}` }, html("legend", {}, legend), ...labels);
}

/**
 * @param {string} name
 * @param {string} label
 * @param {import("../dom.js").Attributes} attributes
 */
function numberField(name, label, attributes) {
  const input = html("input", { type: "number", id: `new-${name}`, name, max: 600, ...attributes });
  return html("label", {}, html("span", { class: "field" }, label), input);
}

/** @param {Catalogue} catalogue */
function gameColumn({ games }) {
  const names = games.map(({ name, title }) => [name, title]);
  const rules = html(
    "details",
    { id: "new-rules" },
    html("summary", {}, "Rules: ", html("span", { id: "rules-name" })),
    html("div", { id: "rule-list" }),
    html("button", { type: "button", id: "standard-rules", class: "small" }, "Standard rules"),
  );
  const notice = html("p", { id: "new-notice", class: "notice" });
  const starts = choices("new-starts", "Start from", []);
  return html("div", {}, choices("new-games", "Game", radios("game", names)), rules, notice, starts);
}

/** @param {Catalogue} catalogue */
function opponentColumn({ topLevel }) {
  const level = [
    html("label", { class: "field", for: "new-level" }, "Level ", html("output", { id: "new-level-text" })),
    html("input", { type: "range", id: "new-level", name: "level", min: 0, max: topLevel, value: 3 }),
    html("label", { class: "tick" }, html("input", { type: "checkbox", id: "new-book" }), "Opening book"),
  ];
  const times = radios("time", [["", "No clock"], ...TIME_CONTROLS.map((time) => [time, time])]);
  const minutes = numberField("minutes", "Minutes", { min: 0.1, step: "any", placeholder: "No clock" });
  const increment = numberField("increment", "Increment (s)", { min: 0, placeholder: "0" });
  const ownTime = html("div", { class: "halves" }, minutes, increment);
  return html(
    "div",
    {},
    choices("new-opponents", "Opponent", radios("opponent", Object.entries(OPPONENTS)), "pairs"),
    choices("new-colors", "You play", radios("color", Object.entries(COLORS))),
    html("fieldset", { id: "new-engine" }, ...level),
    html("fieldset", { id: "new-clock" }, choices("new-times", "Time control", times, "chips"), ownTime),
  );
}

/** @param {Catalogue} catalogue */
export function newGameForm(catalogue) {
  const start = html("button", { type: "submit", class: "primary" }, "Start");
  const footer = html("footer", {}, html("p", { class: "error", role: "alert" }), start);
  return html("form", { id: "new-form" }, gameColumn(catalogue), opponentColumn(catalogue), footer);
}
