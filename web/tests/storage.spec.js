// What the browser keeps.

import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { test } from "./user.js";

/** @import { Page } from "@playwright/test" */

const MOVES = "{Start} 1. e4!? {Best} ({Or} 1. d4 d5 (1... Nf6)) 1... d6 $14 2. d4 1-0";

/** @param {Page} page */
function fillStorage(page) {
  return page.evaluate(() => {
    for (let size = 2 ** 22, count = 0; size >= 1; count += 1) {
      try {
        localStorage.setItem(String(count), "x".repeat(size));
      } catch {
        size /= 2;
      }
    }
  });
}

/** @param {number} count */
function fileOf(count) {
  return Buffer.from(Array.from({ length: count }, (_, n) => `[White "Player ${n + 1}"]\n1. e3 1-0\n\n`).join(""));
}

test("a reload loses nothing, whatever another tab does", { tag: "@firefox" }, async ({ user, page }) => {
  await user.load("PGN", MOVES);
  await user.moves.filter({ hasText: "Nf6" }).click();
  await page.keyboard.press("f");
  const before = await user.saved("PGN");

  const other = await user.newTab();
  await expect(other.current).toHaveText("1…Nf6");
  await other.newGame("Transchess", "A person here");

  await page.reload();
  await expect(user.current).toHaveText("1…Nf6");
  await expect(page.getByRole("gridcell").first()).toHaveAttribute("data-square", "h1");
  expect(await user.saved("PGN")).toBe(before);

  await other.button("Load").click();
  await other.page.getByRole("button", { name: "Chess · 6 plies" }).click();
  await expect(other.current).toHaveText("1…Nf6");
});

test("a closed tab's game is among the recent ones", { tag: "@firefox" }, async ({ user }) => {
  await user.type("e3");
  const [early, late] = [await user.newTab(), await user.newTab()];
  await user.type("e6", "Nf3");
  await early.button("Flip the board").click();
  await late.type("a6");
  await user.page.close();
  await late.page.close();
  await early.button("Load").click();
  await expect(early.recent).toHaveText([/2 plies/, /3 plies/]);
  await early.recent.last().click();
  await expect(early.moves).toHaveText(["e3", "e6", "Nf3"]);
});

test("a game that is played on in a later visit is listed once", async ({ user }) => {
  await user.type("e3");
  const later = await user.newTab();
  await user.page.close();
  await later.type("e6");
  await later.newGame("Chess", "None: analyse");
  await later.newGame("Shatranj", "None: analyse");
  await later.button("Load").click();
  await expect(later.recent).toHaveText([/Shatranj · 2 plies/]);
});

test("a position without moves is kept, and games show their result and date", async ({ user, page }) => {
  await page.clock.setFixedTime(new Date(2031, 2, 4, 12));
  await user.load("PGN", MOVES);
  await user.load("FEN", "7k/P6p/8/8/8/8/8/K7 w");
  await user.newGame("Shatranj", "None: analyse");
  await user.button("Load").click();
  await expect(user.recent.filter({ hasText: "6 plies" })).toContainText("1–0 · Mar 4, 2031");
  await user.recent.filter({ hasText: "7k/P6p" }).click();
  await user.sees("a7", "white pawn");
});

test("games that were only looked at never push out the user's own", async ({ user }) => {
  await user.type("a3");
  for (let number = 1; number <= 23; number += 1) {
    await user.button("Load").click();
    await user.chooseFile("games.pgn", fileOf(23));
    await user.recent.filter({ hasText: new RegExp(`^${number}\\. Player ${number} `) }).click();
    await expect(user.dialog).toBeHidden();
    if (number === 1) await user.type("h3");
  }
  await user.button("Load").click();
  await expect(user.recent).toHaveCount(21);
  await expect(user.recent.nth(18)).toContainText("Player 4 ");
  await expect(user.recent.nth(19)).toContainText(/Player 1 .*2 plies/);
  await user.recent.last().click();
  await expect(user.moves).toHaveText(["a3"]);
});

test("a full storage is announced until there is room, and nothing is replaced unasked", { tag: "@firefox" }, async ({
  user,
  page,
}) => {
  const warning = page.locator("#storage-warning");
  await user.load("PGN", `1. e4 {${"Long. ".repeat(500)}} *`);
  await user.newGame("Chess", "None: analyse");
  await fillStorage(page);
  await user.type("d4", "d5");
  await expect(warning).toContainText("This game is not stored");
  await page.getByLabel("Game", { exact: true }).selectOption("shatranj");
  await user.button("Keep it").click();
  await expect(page.getByLabel("Game", { exact: true })).toHaveValue("chess");
  await expect(user.moves).toHaveText(["d4", "d5"]);

  const asked = page.waitForEvent("dialog");
  await page.close({ runBeforeUnload: true });
  await (await asked).dismiss();

  await user.button("Load").click();
  await user.button("Remove").click();
  await user.button("Remove it").click();
  await expect(user.recent).toHaveCount(0);
  await expect(warning).toBeHidden();
});

test("in a full storage, games that were only looked at make room", async ({ user, page }) => {
  await user.button("Examples").click();
  await page.getByRole("button", { name: "Fahys – Castelli" }).click();
  await expect(page.locator("#players")).toContainText("Fahys");
  await user.newGame("Chess", "None: analyse");
  await fillStorage(page);
  await user.type("d4");
  await expect(page.locator("#storage-warning")).toBeHidden();
  await user.newGame("Shatranj", "None: analyse");
  await user.button("Load").click();
  await expect(user.recent).toHaveText([/Chess · 1 ply/]);
});

test("the page asks for persistent storage once it has a game of the user's", async ({ user, page }) => {
  const requests = await page.evaluateHandle(() => {
    const made = { count: 0 };
    navigator.storage.persist = async () => ++made.count > 0;
    return made;
  });
  await user.type("e3", "e6");
  expect(await requests.jsonValue()).toEqual({ count: 1 });
});

// The file is what the page of 36a95d4 left in Chromium's storage, with the PGN that it saved of each game.
test("all that the first release stored opens whole", async ({ user, page, address }) => {
  const stored = JSON.parse(readFileSync(new URL("stored-36a95d4.json", import.meta.url), "utf8"));
  await page.goto(`${address}/icon.svg`);
  await page.evaluate((contents) => {
    for (const name of /** @type {const} */ (["localStorage", "sessionStorage"])) {
      window[name].clear();
      Object.assign(window[name], contents[name]);
    }
  }, stored);

  const fresh = await user.newTab();
  await expect(fresh.headline).toHaveText("Place the black pawn from e5");
  await fresh.page.close();

  await page.goto(address);
  await expect(user.current).toHaveText("1…Nf6");
  await expect(page.getByRole("gridcell").first()).toHaveAttribute("data-square", "h1");
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  await expect(page.getByLabel("Analysis", { exact: true })).not.toBeChecked();
  await expect(page.locator("#line-count")).toHaveValue("2");
  expect(await user.saved("PGN")).toBe(stored.pgn.annotated);
  const scores = await page.evaluate(() => JSON.parse(sessionStorage["dilaram.v1.game"]).scores);
  expect(scores).toEqual(JSON.parse(stored.sessionStorage["dilaram.v1.game"]).scores);
  await page.keyboard.press("f");

  for (const [listed, headline, pgn] of [
    ["Chaturanga · 3 plies · 1–0 · 2026.12.27", "Black resigns", stored.pgn.resigned],
    ["Transchess", "Place the black pawn from e5", stored.pgn.placing],
    ["Conversion Chess", "White to move", stored.pgn.annotated],
    ["Shatranj · 1 ply · in progress", "Your move", stored.pgn.match],
  ]) {
    await user.button("Load").click();
    await expect(user.recent).toHaveCount(3);
    await user.recent.filter({ hasText: listed }).click();
    await expect(user.headline).toHaveText(headline);
    expect(await user.saved("PGN")).toBe(pgn);
  }
  await user.click("e7", "e6");
  await expect(user.moves).toHaveCount(3);
});
