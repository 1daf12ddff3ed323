// The opening explorer's card: the position's moves in the book and in the user's games, and those games.

import * as api from "../api.js";
import { button, html, onClick, part } from "../dom.js";
import { messageOf, showError } from "../messages.js";
import { beforeRetry, outage, pause } from "../outage.js";
import { placeBesideBoard } from "../panels/place.js";
import { prefer, preferences } from "../storage/keys.js";
import { SourceMenu } from "./menu.js";
import { columnHeads, gameCount, gameRow, moveRow } from "./rows.js";

/** @import { Session } from "../session.js" */
/** @import { Ply } from "../study.js" */
/** @import { Explored, ExploredGame } from "../types.js" */
/** @import { Source } from "./sources.js" */

const FIRST_GAMES = 20;
/** Each press of More games lists this many times as many. */
const GROWTH = 5;
/** An answer that takes longer than this is announced, and a quicker one makes nothing flicker. */
const PATIENCE_MS = 300;

class Explorer {
  #status = html("p", { role: "status" });
  #heads = columnHeads();
  #moves = html("ol", { "aria-label": "Book moves" });
  #total = html("h3");
  #games = html("ol", { "aria-label": "Games that reached this position" });
  #more = button({ class: "small", hidden: "" }, () => this.#ask(this.#gameCount * GROWTH), "More games");
  #body = html(
    "div",
    { tabindex: -1 },
    this.#status,
    html("div", {}, this.#heads, this.#moves),
    this.#total,
    this.#games,
    this.#more,
  );
  #card = html("section", { id: "explorer", class: "card", "aria-label": "Opening explorer", tabindex: -1 });
  #isOn = preferences().explorer === true;
  #gameCount = FIRST_GAMES;
  /** Counts the requests. Only the answer to the latest is shown. */
  #wanted = 0;
  #isAsking = false;
  /** @type {Ply | null} */
  #subject = null;
  /** @type {unknown[]} What the stored games and files were last listed for. */
  #listedFor = [];
  #session;
  #menu;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    this.#menu = new SourceMenu(session, () => this.#ask());
    this.#card.append(html("h2", {}, "Opening explorer"), this.#menu.element, this.#body);
    placeBesideBoard(this.#card);
    onClick("explore", () => this.#toggle());
    session.watch(() => this.#follow());
    // Load adds and removes games and files.
    part("load-dialog").addEventListener("close", () => this.#relist());
  }

  #toggle() {
    this.#isOn = !this.#isOn;
    prefer({ explorer: this.#isOn });
    this.#session.redraw();
    if (this.#isOn) this.#card.scrollIntoView({ block: "nearest" });
  }

  #relist() {
    if (!this.#card.hidden) this.#menu.refresh().catch(showError);
    this.#ask();
  }

  #follow() {
    const { isPlaying, task, ply, made, study } = this.#session;
    part("explore").hidden = isPlaying || task !== null;
    part("explore").ariaPressed = String(this.#isOn);
    this.#card.hidden = !this.#isOn || isPlaying || task !== null;
    const [subject, listed] = [this.#subject, this.#listedFor];
    this.#subject = this.#card.hidden || made.length > 0 ? null : ply;
    this.#listedFor = [study, study.result, this.#card.hidden];
    if (this.#listedFor.some((each, index) => each !== listed[index])) this.#relist();
    else if (this.#subject !== subject) this.#ask();
  }

  /** Requests go one at a time, so that running through a game does not queue them up. */
  async #ask(gameCount = FIRST_GAMES) {
    this.#gameCount = gameCount;
    this.#wanted += 1;
    if (this.#isAsking) return;
    this.#isAsking = true;
    this.#card.ariaBusy = "true";
    for (let answered = 0; answered !== this.#wanted; ) {
      answered = this.#wanted;
      await this.#answer(answered);
    }
    this.#isAsking = false;
    this.#card.ariaBusy = "false";
  }

  /** @param {number} request */
  async #answer(request) {
    const ply = this.#subject;
    if (!ply) return this.#clear(this.#card.hidden ? "" : "Waiting for the move.");
    const line = this.#session.study.line(ply);
    let isAnswered = false;
    pause(PATIENCE_MS).then(() => isAnswered || this.#clear("Reading the games…"));
    try {
      const source = await this.#menu.source();
      const look = () => api.explore(line, source.id, this.#gameCount);
      const found = (await look()) ?? (await source.add(line.variant).then(look));
      isAnswered = true;
      // Other tabs may have crowded the book out of the host's memory at once.
      if (!found) this.#wanted += 1;
      else if (request === this.#wanted) this.#draw(found, source, ply);
    } catch (problem) {
      isAnswered = true;
      this.#clear(messageOf(problem));
      if (outage()) await beforeRetry().then(() => this.#ask());
    }
  }

  /** @param {string} text */
  #clear(text) {
    // The card keeps the keyboard's place until the next moves come.
    if (this.#body.querySelector(":focus-visible")) this.#card.focus({ preventScroll: true });
    if (this.#status.textContent !== text) this.#status.textContent = text;
    for (const each of [this.#moves, this.#total, this.#games]) each.replaceChildren();
    this.#heads.hidden = true;
    this.#more.hidden = true;
  }

  /**
   * @param {Explored} found
   * @param {Source} source
   * @param {Ply} ply
   */
  #draw({ moves, results, games, hasMore, remark }, source, ply) {
    const isMore = this.#gameCount > FIRST_GAMES;
    const [{ scrollTop }, listed] = [this.#body, this.#games.children.length];
    this.#clear(`${moves.length > 0 ? "" : "No moves are known here."} ${remark}`.trim());
    // Until the next answer comes, the rows are still those of this position.
    const play = (/** @type {string} */ turn) => this.#session.ply === ply && this.#session.play([turn], "engine");
    this.#moves.append(...moves.map((move) => moveRow(move, () => play(move.turn))));
    if (games.length > 0) this.#total.append(`${gameCount(results.games)} reached this position`);
    this.#games.append(...games.map((game) => gameRow(game, () => this.#open(source, game).catch(showError))));
    this.#heads.hidden = moves.length === 0;
    this.#more.hidden = !hasMore;
    this.#body.scrollTop = isMore ? scrollTop : 0;
    const next = isMore ? this.#games.children[listed] : this.#body;
    if (this.#card.matches(":focus-visible")) next?.querySelector("button")?.focus();
  }

  /**
   * @param {Source} source
   * @param {ExploredGame} game
   */
  async #open(source, game) {
    if (await source.open(game)) await this.#session.go(() => this.#session.study.mainLine()[game.ply]);
  }
}

/** @param {Session} session */
export function wireExplorer(session) {
  new Explorer(session);
}
