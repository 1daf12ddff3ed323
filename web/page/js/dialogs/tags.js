// The Tags dialog: the players, the event, the result and any other tags of the game's PGN.

import { button, html, onSubmit } from "../dom.js";
import { retag } from "../edits.js";
import { showError } from "../messages.js";
import { printedResult } from "../study.js";
import { wireDialog } from "./dialog.js";

/** @import { Session } from "../session.js" */

/** @typedef {[string, string]} Tag */

const ROSTER = ["White", "Black", "Event", "Site", "Date", "Round"];
/** These are written from the game itself. */
const DERIVED = ["Result", "Variant", "SetUp", "FEN"];
const RESULTS = ["*", "1-0", "0-1", "1/2-1/2"];
const TEXT = { autocomplete: "off", dir: "auto" };

/** @type {(names: string[], name: string) => boolean} */
const isAmong = (names, name) => names.some((other) => other.toLowerCase() === name.toLowerCase());

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
function labelled(label, control) {
  return html("label", {}, html("span", { class: "field" }, label), control);
}

/** A tag's name and value, and their fields. What the user has not changed is kept as it came. */
class Row {
  /** @param {Tag} tag */
  constructor(tag) {
    this.tag = tag;
    const [name, value] = tag;
    this.name = html("input", { ...TEXT, value: name, placeholder: "Name", "aria-label": "Tag name" });
    this.value = html("input", { ...TEXT, value: isAmong(ROSTER, name) && /^[?.]*$/.test(value) ? "" : value });
  }

  /** @returns {Tag[]} None if it was left empty. */
  read() {
    const isSame = [this.name, this.value].every(({ value, defaultValue }) => value === defaultValue);
    if (isSame) return this.tag[1] ? [this.tag] : [];
    const name = this.name.value.trim();
    const value = this.value.value.toWellFormed().replaceAll(/\p{Cc}/gu, " ");
    if (!value.trim()) return [];
    if (name !== this.tag[0] && !/^[A-Za-z0-9]\w*$/.test(name)) {
      throw new Error(`“${name}” cannot name a tag. Use only the letters A to Z, digits and _.`);
    }
    if (isAmong(DERIVED, name)) throw new Error(`The ${name} tag is written from the game itself.`);
    return [[name, isAmong(["Date"], name) ? dateOf(value.trim()) : value.trim()]];
  }
}

/** @param {string} typed */
function dateOf(typed) {
  const [, year, month = "??", day = "??"] =
    /^([\d?]{3,4})(?:[-./]([\d?]{1,2}))?(?:[-./]([\d?]{1,2}))?$/.exec(typed) ?? [];
  if (!year || Number(month) > 12 || Number(day) > 31) {
    throw new Error("Write the date as year, month and day, such as 2024.03.17. The year alone will do.");
  }
  return [year.padStart(4, "0"), month.padStart(2, "0"), day.padStart(2, "0")].join(".");
}

/** @param {Session} session */
export function wireTags(session) {
  const roster = html("div", { id: "tag-roster" });
  const others = html("div", { id: "other-tags" });
  const result = html("select");
  const add = button({}, () => addRow(new Row(["", ""])).name.focus(), "Add a tag");
  const buttons = html(
    "div",
    { class: "buttons" },
    add,
    html("button", { type: "submit", class: "primary" }, "Save tags"),
  );
  const footer = html("footer", {}, html("p", { class: "error", role: "alert" }), buttons);
  const form = html("form", { id: "tags-form" }, roster, others, footer);
  document.body.append(html("dialog", { id: "tags-dialog", "aria-label": "Tags" }, form));
  /** @type {Row[]} In the order of the game's tags. */
  let rows = [];

  /** @param {Row} row */
  function addRow(row) {
    if (!rows.includes(row)) rows.push(row);
    row.value.placeholder = "Value";
    row.value.ariaLabel = row.tag[0] || "Tag value";
    others.append(html("div", { class: "row" }, row.name, row.value));
    return row;
  }

  const dialog = wireDialog("tags", () => {
    const { study, match } = session;
    rows = study.tags.map((tag) => new Row(tag));
    const first = ROSTER.map((name) => {
      const row = rows.find(({ tag }) => isAmong([name], tag[0])) ?? new Row([name, ""]);
      if (!rows.includes(row)) rows.push(row);
      if (name === "Date") row.value.placeholder = "YYYY.MM.DD";
      return row;
    });
    const results = [...new Set([...RESULTS, study.result])];
    result.replaceChildren(
      ...results.map((value) => html("option", { value }, value === "*" ? "None" : printedResult(value))),
    );
    result.value = study.result;
    result.disabled = match !== null || Boolean(study.root.end().view?.outcome);
    roster.replaceChildren(...first.map(({ tag, value }) => labelled(tag[0], value)), labelled("Result", result));
    others.replaceChildren();
    for (const row of rows) if (!first.includes(row) && !isAmong(DERIVED, row.tag[0])) addRow(row);
    first[0]?.value.focus();
  });

  async function save() {
    const tags = rows.flatMap((row) => row.read());
    const count = (/** @type {Tag[]} */ list, /** @type {string} */ name) =>
      list.filter(([other]) => isAmong([name], other)).length;
    const twice = tags.find(([name]) => count(tags, name) > Math.max(count(session.study.tags, name), 1));
    if (twice) throw new Error(`There are two ${twice[0]} tags.`);
    if (await retag(session, tags, result.value)) dialog.close();
  }
  onSubmit("tags-form", () => save().catch(showError));
}
