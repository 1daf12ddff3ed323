// The explorer's menu of sources, and its button for a further file.

import { storedFiles } from "../collections/files.js";
import { button, drawing, html } from "../dom.js";
import { showError } from "../messages.js";
import { prefer, preferences } from "../storage/keys.js";
import { openFile, ownGames, storedPgn } from "./sources.js";

/** @import { Session } from "../session.js" */
/** @import { Source } from "./sources.js" */

const OWN_GAMES = "";

export class SourceMenu {
  #menu = html("select", { "aria-label": "Games to explore" }, html("option", { value: OWN_GAMES }, "My games"));
  #picker = html("input", { type: "file", accept: ".pgn,.txt,.book", hidden: "" });
  element = html(
    "div",
    { class: "row" },
    this.#menu,
    button(
      { class: "quiet", title: "Explore a file of games, or a book" },
      () => this.#picker.click(),
      drawing("load"),
    ),
    this.#picker,
  );
  #key = String(preferences().explored ?? OWN_GAMES);
  /** @type {Source | undefined} */
  #source;
  /** @type {Map<string, { name: string, source: Source }>} The files that were chosen here. Not all are stored. */
  #opened = new Map();
  #session;
  #onChange;

  /**
   * @param {Session} session
   * @param {() => void} onChange
   */
  constructor(session, onChange) {
    this.#session = session;
    this.#onChange = onChange;
    this.#menu.addEventListener("change", () => this.#choose(this.#menu.value));
    this.#picker.addEventListener("change", () => {
      if (this.#picker.files?.[0]) this.#open(this.#picker.files[0]).catch(showError);
      this.#picker.value = "";
    });
  }

  async source() {
    const key = this.#key;
    const stored = () => (key === OWN_GAMES ? undefined : storedPgn(this.#session, key));
    const source = this.#source ?? this.#opened.get(key)?.source ?? (await stored()) ?? ownGames(this.#session);
    if (key === this.#key) this.#source = source;
    return source;
  }

  /** Call this when the stored games or files may have changed. */
  async refresh() {
    if (this.#key === OWN_GAMES) this.#source = undefined;
    const stored = (await storedFiles()).filter(({ format }) => format === "pgn");
    const files = new Map(stored.map(({ id, name }) => [id, name]));
    for (const [key, { name }] of this.#opened) files.set(key, name);
    const options = [...files].map(([value, name]) => html("option", { value }, name));
    this.#menu.replaceChildren(...[...this.#menu.children].slice(0, 1), ...options);
    if (this.#key !== OWN_GAMES && !files.has(this.#key)) this.#choose(OWN_GAMES);
    this.#menu.value = this.#key;
  }

  /** @param {string} key */
  #choose(key) {
    this.#key = key;
    this.#source = undefined;
    prefer({ explored: key });
    this.#onChange();
  }

  /** @param {File} file */
  async #open(file) {
    const { key, source } = await openFile(this.#session, file);
    this.#opened.set(key, { name: file.name, source });
    this.#choose(key);
    await this.refresh();
  }
}
