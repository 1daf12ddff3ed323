// The card of the open collection, which lists its games or problems and ticks the solved ones.

import { button, drawing, html } from "../dom.js";
import { isLeftOver } from "../focus.js";
import { showError } from "../messages.js";
import {
  chooseItem,
  currentIndex,
  lastCollectionId,
  neighbourOpener,
  openCollection,
  reopenCollection,
  setCollection,
} from "./collection.js";
import { solvedProblems } from "./solved.js";

/** @import { Session } from "../session.js" */
/** @import { Collection } from "./collection.js" */

const NO_ROOM = "The browser's storage is full or turned off, so a reload will close this file.";

/**
 * @param {Session} session
 * @param {Collection} collection
 */
function rowsOf(session, collection) {
  return collection.items.map(({ title, error, comment }, index) => {
    const tick = html("span", { class: "done", role: "img", "aria-label": "Solved" }, drawing("done"));
    const words = [
      html("span", { class: "name" }, title),
      " ",
      html("span", { class: "remark" }, error ?? comment ?? ""),
    ];
    return button({ class: "quiet", tabindex: -1 }, () => chooseItem(session, collection, index), ...words, tick);
  });
}

/**
 * @param {Collection} collection
 * @param {Set<string>} solved
 */
function summaryOf({ items, file, isUnstored }, solved) {
  const ids = items.flatMap(({ id }) => id ?? []);
  const count = `${items.length} ${file.format === "epd" ? "positions" : "games"}`;
  const summary = ids.length > 0 ? `${ids.filter((id) => solved.has(id)).length} of ${ids.length} solved` : count;
  return isUnstored ? `${summary}. ${NO_ROOM}` : summary;
}

/**
 * The list is one stop for Tab, and the arrow keys move within it.
 * @param {HTMLElement[]} rows
 * @param {KeyboardEvent} event
 */
function moveFocus(rows, event) {
  const here = rows.indexOf(/** @type {HTMLElement} */ (event.target));
  const wanted = { ArrowUp: here - 1, ArrowDown: here + 1, Home: 0, End: rows.length - 1 }[event.key];
  // After a click on a row, these keys go on stepping through the game.
  if (wanted === undefined || isLeftOver(event.target)) return;
  event.preventDefault();
  rows[wanted]?.focus();
}

/**
 * A game that is resumed from Load brings its collection back.
 * @param {Session} session
 */
function followGames(session) {
  let { study } = session;
  session.watch(() => {
    if (session.study === study) return;
    study = session.study;
    const id = session.autosave.entry.origin?.collection;
    if (id && id !== openCollection()?.id) reopenCollection(session, id).catch(showError);
  });
  const id = lastCollectionId();
  if (id) reopenCollection(session, id).catch(showError);
}

/** @param {Session} session */
export function wireCollection(session) {
  /** @type {(id: string, title: string, icon: string, act: () => unknown) => HTMLButtonElement} */
  const control = (id, title, icon, act) => button({ id, title, class: "quiet" }, act, drawing(icon));
  const previous = control("previous-item", "Previous in the collection", "back", () =>
    neighbourOpener(session, -1)?.(),
  );
  const next = control("next-item", "Next in the collection", "forward", () => neighbourOpener(session, 1)?.());
  const close = control("close-collection", "Close the collection", "close", () => setCollection(session, null));
  const [heading, summary, list] = [html("h2"), html("p"), html("ol", { tabindex: -1 })];
  const top = html("div", {}, html("div", {}, heading, summary), previous, next, close);
  const card = html("section", { id: "collection", class: "card", "aria-label": "Collection" }, top, list);
  document.querySelector("aside > .card")?.after(card);

  /** @type {Collection | null} */
  let shown = null;
  /** @type {HTMLButtonElement[]} */
  let rows = [];
  /** @type {unknown[]} */
  let drawn = [];
  list.addEventListener("keydown", (event) => moveFocus(rows, event));

  function draw() {
    const [collection, here, solved] = [openCollection(), currentIndex(session), solvedProblems()];
    if (collection !== shown) {
      shown = collection;
      rows = collection ? rowsOf(session, collection) : [];
      list.replaceChildren(...rows.map((row) => html("li", {}, row)));
    }
    if (!collection) return;
    heading.textContent = collection.name;
    summary.textContent = summaryOf(collection, solved);
    for (const [index, row] of rows.entries()) {
      row.classList.toggle("solved", solved.has(collection.items[index]?.id ?? ""));
      row.ariaCurrent = index === here ? "true" : null;
      row.tabIndex = index === Math.max(here, 0) ? 0 : -1;
    }
    // These keep the focus when they have nowhere to go.
    previous.ariaDisabled = String(!neighbourOpener(session, -1));
    next.ariaDisabled = String(!neighbourOpener(session, 1));
    const row = rows[here];
    const isInSight =
      row && row.offsetTop >= list.scrollTop && row.offsetTop + row.offsetHeight <= list.scrollTop + list.clientHeight;
    if (row && !isInSight) list.scrollTop = row.offsetTop - (list.clientHeight - row.offsetHeight) / 2;
  }

  session.watch(() => {
    // The user has not chosen the puzzles as a file, and should not have to close them.
    const isLeft = openCollection()?.isPuzzles === true && currentIndex(session) < 0;
    card.hidden = !openCollection() || isLeft || session.isPlaying;
    const state = [openCollection(), currentIndex(session), session.task?.stage === "right", card.hidden];
    if (state.some((part, index) => part !== drawn[index])) draw();
    drawn = state;
  });
  // Another tab may have solved a problem.
  window.addEventListener("storage", ({ key }) => key?.endsWith(".solved") && draw());
  followGames(session);
}
