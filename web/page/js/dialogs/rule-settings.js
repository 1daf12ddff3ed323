// The rules panel of New game. The host lists the settings and applies each change, so the page knows none of them.

import * as api from "../api.js";
import { find, html, onClick, part, setText } from "../dom.js";
import { knownGame } from "../games.js";
import { showError } from "../messages.js";

/** @import { GameInfo, Setting } from "../types.js" */

/** @param {Setting} setting */
function controlOf({ name, values, range }) {
  const id = `rule-${name}`;
  if (range) return html("input", { id, type: "number", min: range[0], max: range[1], required: "" });
  return html("select", { id }, ...values.map(([value, phrase]) => html("option", { value }, phrase)));
}

export class RuleSettings {
  /** @type {Promise<unknown>} Each change applies to the game that the one before has made. */
  #changes = Promise.resolve();
  #waitingChanges = 0;
  /** @type {Map<string, { row: HTMLElement, control: HTMLInputElement | HTMLSelectElement }>} */
  #rows = new Map();
  #onShow;

  /**
   * @param {GameInfo} game
   * @param {(game: GameInfo) => void} onShow
   */
  constructor(game, onShow) {
    this.game = game;
    this.#onShow = onShow;
    const panel = find("new-rules", HTMLDetailsElement);
    // The browser can point at a bad number only if it is in sight.
    panel.addEventListener("invalid", () => panel.toggleAttribute("open", true), { capture: true });
    onClick("standard-rules", () => {
      panel.querySelector("summary")?.focus();
      this.choose(knownGame(this.game.preset) ?? this.game);
    });
  }

  /** Waits until the host has applied every change. */
  settled() {
    return this.#changes;
  }

  /** @param {GameInfo} game */
  choose(game) {
    if (this.#waitingChanges > 0) this.#enqueue(async () => game);
    else this.#show(game);
  }

  /** @param {() => Promise<GameInfo>} change */
  #enqueue(change) {
    this.#waitingChanges += 1;
    this.#changes = this.#changes.then(async () => {
      this.game = (await change().catch(showError)) ?? this.game;
      this.#waitingChanges -= 1;
      // Showing it sooner would undo the user's later changes on the screen.
      if (this.#waitingChanges === 0) this.#show(this.game);
    });
  }

  /** @param {Setting} setting */
  #rowOf(setting) {
    const known = this.#rows.get(setting.name);
    if (known) return known;
    const control = controlOf(setting);
    control.addEventListener("change", () => {
      const change = `${setting.name}=${control instanceof HTMLInputElement ? control.valueAsNumber : control.value}`;
      if (control.validity.valid) this.#enqueue(() => api.game(this.game.name, change));
    });
    const made = { row: html("div", {}, html("label", { for: control.id }, setting.label), control), control };
    this.#rows.set(setting.name, made);
    return made;
  }

  /** @param {GameInfo} game */
  #show(game) {
    const list = part("rule-list");
    const isSamePreset = list.dataset.preset === game.preset;
    this.game = game;
    list.dataset.preset = game.preset;
    // Rows that stay are not moved, so they keep the focus.
    for (const [name, { row }] of this.#rows) if (!game.settings.some((each) => each.name === name)) row.remove();
    for (const [index, setting] of game.settings.entries()) {
      const { row, control } = this.#rowOf(setting);
      const isBeingTyped = isSamePreset && control instanceof HTMLInputElement && control.matches(":focus");
      if (!isBeingTyped) control.value = setting.value;
      if (list.children[index] !== row) list.insertBefore(row, list.children[index] ?? null);
    }
    const isStandard = game.name === game.preset;
    setText("rules-name", isStandard ? "standard" : game.name);
    part("standard-rules").hidden = isStandard;
    this.#onShow(game);
  }
}
