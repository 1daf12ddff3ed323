// The opening book: the engine plays from it, and the explorer shows it with the user's games.

import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { named, scratchFolder } from "./launch.js";
import { test } from "./user.js";

/** @import { Page } from "@playwright/test" */
/** @import { User } from "./user.js" */

const HOSTILE = "<img src=x onerror=alert(1)>";
/** The first two reach the same position in different orders. */
const GAMES = [
  `[White "Zoë"]\n[Black "${HOSTILE}"]\n[Date "2024.05.??"]\n\n1. a3 h6 2. b3 {Mine} g6 1-0`,
  '[White "Suli"]\n\n1. b3 h6 2. a3 f6 1/2-1/2',
  "1. Ke5 *",
  '[Variant "chess"]\n\n1. e4 *',
  '[White "Lajlaj"]\n\n1. a3 a6 0-1',
].join("\n\n");

/** @param {Page} page */
function explorerOf(page) {
  const card = page.getByRole("region", { name: "Opening explorer" });
  const [moves, games] = [card.locator(".move"), card.locator(".found")];
  const move = (/** @type {string} */ san) => card.getByRole("button", { name: new RegExp(`^${san}(,|$)`) });
  /** @type {(name: string, contents: string | Buffer) => Promise<void>} */
  const open = (name, contents) =>
    card.locator("[type=file]").setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(contents) });
  return { card, moves, games, move, open, status: card.getByRole("status"), menu: card.getByRole("combobox") };
}

/** @param {User} user Plays Black, so that the engine opens. */
async function engineOpens(user) {
  await user.newGame("The engine", "Black");
  await expect(user.moves).toHaveCount(1);
  return user.moves.innerText();
}

test("the engine opens with various moves of the book, unless that is turned off", async ({ user, page }) => {
  const { moves } = explorerOf(page);
  await user.newGame("Chess", "None: analyse");
  await page.keyboard.press("x");
  await expect(moves.first()).toBeVisible();
  const known = await moves.locator("> :first-child").allInnerTexts();

  // A search at level 0 would soon play a move that the book lacks.
  await user.button("New game").click();
  await user.dialog.getByLabel("The engine", { exact: true }).check();
  await user.dialog.getByLabel("Level").fill("0");
  await user.start();
  const played = new Set();
  for (let game = 0; game < 4 || (played.size < 2 && game < 30); game += 1) played.add(await engineOpens(user));
  expect(played.size).toBeGreaterThan(1);
  expect(known).toEqual(expect.arrayContaining([...played]));
  await expect(moves.first()).toBeHidden();

  await user.button("New game").click();
  await user.dialog.getByLabel("Opening book").uncheck();
  await user.start();
  await page.reload();
  await expect
    .poll(async () => known.includes(await engineOpens(user)), { intervals: [0], timeout: 60_000 })
    .toBe(false);
});

test("the explorer shows the book, and is worked by keyboard", { tag: "@firefox" }, async ({ user, page }) => {
  const { card, moves, status } = explorerOf(page);
  await expect(card).toBeHidden();
  await page.keyboard.press("x");
  await expect(moves.first()).toHaveAccessibleName(/^\w+, [+−]?\d\.\d\d at depth \d+$/);
  for (const count of [1, 2]) {
    if (count === 1) await card.getByRole("button", { name: "Explore a file" }).press("Tab");
    const san = await moves.first().locator("> :first-child").innerText();
    await expect(moves.first()).toBeFocused();
    await page.keyboard.press("Enter");
    await expect(user.moves).toHaveCount(count);
    await expect(user.current).toHaveText(san);
    await expect(card).toHaveAttribute("aria-busy", "false");
  }
  await page.reload();
  await expect(moves.first()).toBeVisible();
  await user.load("PGN", '[Variant "shatranj:baring=none"]\n\n1. e3 *');
  await expect(status).toHaveText("No moves are known here. There is no built-in book for these rules.");
});

test("the explorer counts a file's games through transpositions, and opens them", async ({ user, page }) => {
  const { card, games, move, open, status, menu } = explorerOf(page);
  await user.button("Opening explorer").click();
  await open(`${HOSTILE}.pgn`, `\uFEFF${GAMES.replaceAll("\n", "\r\n")}`);
  await expect(move("a3")).toHaveAccessibleName(/2 games: 1 won by White, 0 drawn, 1 won by Black$/);
  await expect(status).toContainText("Games under other rules, left out: 1. Unreadable games, left out: 1.");
  await expect(menu.getByRole("option")).toHaveText(["My games", `${HOSTILE}.pgn`]);
  for (const [index, san] of ["b3", "h6", "a3"].entries()) {
    await move(san).click();
    await expect(user.moves).toHaveCount(index + 1);
    await expect(card).toHaveAttribute("aria-busy", "false");
  }
  await page.reload();
  await expect(games).toHaveText(["Suli – ?, 1/2-1/2", `Zoë – ${HOSTILE}, 1-0 2024.05`]);
  await expect(move("g6")).toHaveAccessibleName(/1 game: 1 won by White, 0 drawn, 0 won by Black$/);
  await games.last().click();
  await expect(user.current).toHaveText("b3");
  await expect(page.locator("#moves")).toContainText("Mine");

  await open("notes.pgn", "Dear diary");
  await expect(page.locator("#toast")).toContainText("No game of this file can be read");
  await expect(games).toHaveCount(2);
  await open("many.pgn", Array.from({ length: 30 }, (_, round) => `[Round "${round}"] 1. a3 h6 2. b3 *`).join("\n\n"));
  await expect(games).toHaveCount(20);
  await user.button("More games").click();
  await expect(games).toHaveCount(30);
  await expect(user.button("More games")).toBeHidden();
});

test("the explorer has the games that were played here, but not the moves being tried", async ({ user, page }) => {
  const { games, move } = explorerOf(page);
  await page.keyboard.press("x");
  await user.newGame("A person here");
  await expect(user.button("Opening explorer")).toBeHidden();
  await user.type("h3", "a6");
  await user.button("Resign").click();
  await user.button("Really resign?").press("Enter");
  await expect(games).toHaveCount(1);
  await user.newGame("None: analyse");
  await user.type("h3");
  await page.reload();
  await expect(move("a6")).toHaveAccessibleName(/1 game: 0 won by White, 0 drawn, 1 won by Black$/);
  await expect(games).toHaveCount(1);
  await games.click();
  await expect(user.moves).toHaveText(["h3", "a6"]);
  await expect(user.current).toHaveText("h3");
});

test("the explorer opens a book file, and refuses a damaged one", async ({ user, page }) => {
  const [pgn, book] = [join(scratchFolder(), "games.pgn"), join(scratchFolder(), "mine.book")];
  writeFileSync(pgn, GAMES);
  spawnSync(named("DILARAM"), ["book", "add", book, pgn, "--variant", "shatranj"]);
  const { games, moves, open, status } = explorerOf(page);
  await page.keyboard.press("x");
  await open("broken.book", readFileSync(book).subarray(1));
  await expect(page.locator("#toast")).toContainText("Cannot open this book");
  await open("mine.book", readFileSync(book));
  await expect(moves.locator("> :first-child")).toHaveText(["a3", "b3"]);
  await games.first().click();
  await expect(user.moves).toHaveText(["a3", "a6"]);
  await user.newGame("Chess", "None: analyse");
  await expect(status).toHaveText("No moves are known here. This book is for Shatranj.");
});

test("the explorer lies under the board on a phone", { tag: "@serve" }, async ({ user, page }) => {
  await page.setViewportSize({ width: 375, height: 667 });
  await user.button("Opening explorer").click();
  await expect(explorerOf(page).moves.first()).toBeInViewport({ ratio: 1 });
  await expect(user.square("a1")).toBeInViewport({ ratio: 1 });
  await explorerOf(page).moves.first().click();
  await expect(user.moves).toHaveCount(1);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
});
