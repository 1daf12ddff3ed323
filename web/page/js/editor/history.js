// The editor's steps, which can be undone and redone, and which the tab keeps over a reload.

import { thisTab } from "../storage/keys.js";

/**
 * @typedef {object} Step
 * @property {string} game
 * @property {string} fen What the editor's board shows.
 * @property {string} text What the FEN field holds, which may be half typed.
 */

/**
 * @typedef {object} Draft
 * @property {Step[]} steps
 * @property {number} index Of the step that is shown.
 * @property {string} source The main board's game and position when the editing began.
 * @property {boolean} flipped
 * @property {boolean} isOpen
 */

const MAX_STEPS = 200;

export class UndoHistory {
  /** @type {Draft} */
  draft = thisTab.read("editor") ?? { steps: [], index: -1, source: "", flipped: false, isOpen: false };

  /** @param {Partial<Draft>} change */
  update(change) {
    this.draft = { ...this.draft, ...change };
    thisTab.write("editor", this.draft);
  }

  /** @param {number} offset From the step that is shown. */
  peek(offset) {
    return this.draft.steps[this.draft.index + offset];
  }

  /** @param {Step} step */
  add(step) {
    const shown = this.peek(0);
    if (shown?.game === step.game && shown.text === step.text) return;
    const steps = [...this.draft.steps.slice(0, this.draft.index + 1), step].slice(-MAX_STEPS);
    this.update({ steps, index: steps.length - 1 });
  }

  /** @param {Step} step Takes the place of the one that is shown. */
  amend(step) {
    this.update({ steps: this.draft.steps.with(this.draft.index, step) });
  }
}
