// Puzzles, files that stay open as collections, and problems that are shared by link.

import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { holdJobs } from "./engines.js";
import { test, User } from "./user.js";

/** @import { Page } from "@playwright/test" */

const MARKUP = "<img src=x id=planted>";
const PROBLEMS = [
  `7k/8/6K1/8/8/8/8/R7 w - - variant chess; dm 1; id "${MARKUP}"; c1 "${MARKUP}";`,
  "not a position",
  'r3k3/8/8/8/8/8/5PPP/6K1 b - - variant chess; dm 1; id "Back rank";',
].join("\r\n");

/** @param {Page} page */
const rowsOf = (page) => page.locator("#collection li button");
/** @param {Page} page */
const ticksOf = (page) => page.locator("#collection").getByRole("img", { name: "Solved" });

/**
 * The moves of a puzzle's solution, as its file has them.
 * @param {string} game
 * @param {number} number
 */
function solutionOf(game, number) {
  const lines = readFileSync(new URL(`../page/puzzles/${game}.epd`, import.meta.url), "utf8").split("\n");
  return (/c0 "(.*?)"/.exec(lines[number - 1] ?? "")?.[1] ?? "").split(" ").filter((word) => !word.endsWith("."));
}

/**
 * Types every other move of a line, and sees the defence played.
 * @param {User} user
 * @param {string[]} line
 */
async function solve({ page, dialog, moves }, line) {
  await expect(dialog).toHaveCount(0);
  for (let ply = 0; ply < line.length; ply += 2) {
    await page.getByLabel("Type a move").fill(line[ply] ?? "");
    await page.keyboard.press("Enter");
    await expect(moves).toHaveCount(Math.min(ply + 2, line.length));
    await expect(page.locator("#task-remark")).toHaveText(ply + 1 < line.length ? /Go on\.$/ : /^Solved\./);
  }
  await page.keyboard.press("Escape");
}

/** @param {User} user */
async function openProblems(user) {
  await user.button("Load").click();
  await user.chooseFile("mates.epd", Buffer.from(PROBLEMS));
  await user.recent.first().click();
  await expect(user.dialog).toBeHidden();
}

test("puzzles are fetched when asked for, solved by keyboard, and ticked", { tag: "@firefox" }, async ({
  user,
  page,
}) => {
  const fetched = () =>
    page.evaluate(() =>
      performance.getEntriesByType("resource").flatMap(({ name }) => /puzzles\/(\w+)\.epd/.exec(name)?.[1] ?? []),
    );
  expect(await fetched()).toEqual([]);
  await page.keyboard.press("p");
  await expect(user.dialog.getByRole("listitem")).toHaveText([/^Easy 0 of/, /^Medium 0 of/, /^Hard 0 of/]);
  expect(await fetched()).toEqual(["shatranj"]);
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await expect(page.locator("#task-title")).toHaveText("Easy puzzle 1 · Shatranj");
  await solve(user, solutionOf("shatranj", 1));
  await expect(ticksOf(page)).toHaveCount(1);

  await user.visit(page.url());
  await expect(user.button("Next problem")).toBeVisible();
  await page.keyboard.press("c");
  await expect(page.locator("#task-title")).toHaveText("Easy puzzle 2 · Shatranj");
  await user.button("Show solution").click();
  await expect(user.moves).toHaveCount(solutionOf("shatranj", 2).length);
  await expect(page.locator("#collection p")).toHaveText(/^1 of 2\d\d solved$/);
  await user.button("Puzzles").click();
  await user.dialog.getByRole("button", { name: /^Easy 1 of/ }).click();
  await expect(page.locator("#task")).toHaveAttribute("data-stage", "open");
  await expect(page.locator("#task-title")).toHaveText("Easy puzzle 2 · Shatranj");
});

test("every game has hard puzzles that can be solved", async ({ user, page }) => {
  const games = await page
    .locator("#puzzles-game option")
    .evaluateAll((all) => all.map((one) => one.getAttribute("value") ?? ""));
  expect(games).toHaveLength(7);
  for (const game of games) {
    await user.button("Puzzles").click();
    await user.dialog.getByLabel("Game").selectOption(game);
    await user.dialog.getByRole("button", { name: /^Hard/ }).click();
    await expect(user.dialog).toBeHidden();
    await expect(page.locator("#game")).toHaveValue(game);
    const number = Number(/^Hard puzzle (\d+)/.exec(await page.locator("#task-title").innerText())?.[1]);
    await solve(user, solutionOf(game, number));
    expect(await rowsOf(page).count()).toBeGreaterThanOrEqual(200);
  }
});

test("a file of problems stays open with its ticks until it is closed", { tag: "@firefox" }, async ({ user, page }) => {
  await openProblems(user);
  await solve(user, ["Ra8"]);
  await user.visit(page.url());
  await expect(page.locator("#collection h2")).toHaveText("mates.epd");
  await expect(rowsOf(page)).toHaveText([
    `1. ${MARKUP}: White wins in 1 ${MARKUP}`,
    /^2\. Unreadable line 2/,
    /^3\. Back rank/,
  ]);
  await expect(page.locator("#planted")).toHaveCount(0);
  await expect(page.locator("#collection p")).toHaveText("1 of 2 solved");
  await user.button("Next problem").click();
  await expect(rowsOf(page).nth(2)).toHaveAttribute("aria-current", "true");

  await user.button("Close the collection").focus();
  for (const key of ["Tab", "ArrowUp", "ArrowUp", "Enter"]) await page.keyboard.press(key);
  await user.sees("g6", "white king");
  await user.button("Close the collection").click();
  await user.visit(page.url());
  await user.button("Load").click();
  await expect(page.locator("#load-collections li")).toHaveCount(1);
  await expect(page.locator("#collection")).toBeHidden();
  await page.getByRole("button", { name: /^mates\.epd/ }).click();
  await expect(rowsOf(page).nth(2)).toHaveAttribute("aria-current", "true");
  await expect(ticksOf(page)).toHaveCount(1);

  await user.button("Load").click();
  await page.locator("#load-collections").getByTitle("Remove").click();
  await user.button("Remove it").click();
  await expect(page.locator("#load-collections li")).toHaveCount(0);
  await expect(page.locator("#collection")).toBeHidden();
});

test("a file of games keeps its encoding, and the moves added to a game", { tag: "@firefox" }, async ({
  user,
  page,
}) => {
  await user.button("Load").click();
  await page.getByLabel("Encoding").selectOption("latin1");
  await user.chooseFile("club.pgn", Buffer.from('[White "Zoë"]\n1. e3 *\n\n[White "Åke"]\n1. d3 d6 *', "latin1"));
  await page.getByRole("button", { name: "1. Zoë" }).click();
  await expect(user.moves).toHaveText(["e3"]);
  await page.keyboard.press("End");
  await user.type("a6");
  await user.visit(page.url());
  await expect(rowsOf(page)).toHaveText([/Zoë/, /Åke/]);
  await page.keyboard.press("]");
  await expect(user.moves).toHaveText(["d3", "d6"]);
  await page.keyboard.press("[");
  await expect(user.moves).toHaveText(["e3", "a6"]);
});

test("an export carries collections and ticks to another browser", { tag: "@firefox" }, async ({ user, page }) => {
  await openProblems(user);
  await solve(user, ["Ra8"]);
  await user.button("Save").click();
  // Firefox's driver reports no downloads.
  const made = await page.evaluateHandle(() => ({
    text: new Promise((resolve) => {
      URL.createObjectURL = (/** @type {Blob} */ blob) => {
        resolve(blob.text());
        return "#";
      };
      HTMLAnchorElement.prototype.click = () => {};
    }),
  }));
  await user.button("Export everything").click();
  const contents = JSON.parse(await made.evaluate(({ text }) => text));
  contents.collections.push({ ...contents.collections[0], base64: "?" });
  await page.evaluate(
    () => new Promise((resolve) => indexedDB.deleteDatabase("dilaram.v1").addEventListener("success", resolve)),
  );
  await page.evaluate(() => localStorage.clear());

  const other = await user.newTab();
  await other.button("Load").click();
  for (const outcome of ["imported", "here already"]) {
    await other.chooseFile("export.json", Buffer.from(JSON.stringify(contents)));
    await expect(other.page.locator("#load-note")).toContainText(
      `Collections: 1 ${outcome}, 1 unreadable. Solved problems: 1.`,
    );
  }
  await other.page.getByRole("button", { name: /^mates\.epd/ }).click();
  await expect(other.page.locator("#collection p")).toHaveText("1 of 2 solved");
});

test("a file that cannot be stored still opens, and the card says so", async ({ user, page }) => {
  await page.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  });
  await openProblems(user);
  await expect(page.locator("#collection p")).toContainText("a reload will close this file");
  await user.button("Next problem").click();
  await user.sees("a8", "black rook");
});

test("a shared problem arrives as a problem, without the sender's tries", async ({ user, page, browser }) => {
  await user.button("Examples").click();
  await page.getByTitle("Solve Abu Naim").click();
  await user.button("Show solution").click();
  await expect(user.moves).toHaveCount(5);
  await user.button("Share").click();
  await expect(user.dialog.getByLabel("This problem")).toBeChecked();
  await expect(user.dialog.getByLabel("Link", { exact: true })).toHaveValue(/#v1/);
  const link = await user.dialog.getByLabel("Link", { exact: true }).inputValue();

  const friend = await new User(await browser.newPage()).visit(link);
  await expect(friend.page.locator("#task-text")).toHaveText("White to play and win in 3 moves.");
  await expect(friend.moves).toHaveCount(0);
  await solve(friend, ["Nh5", "Rxh5", "Rxg6", "Kxg6", "Re6"]);
  await friend.button("Examples").click();
  await expect(friend.dialog.getByRole("img", { name: "Solved" })).toHaveCount(1);
  await friend.page.close();
});

test("the page answers while proofs are under way", { tag: "@site" }, async ({ user, page }) => {
  await holdJobs(page, "/api/prove");
  for (const move of ["Ra2", "Ra3", "Ra4"]) {
    await user.load("FEN", "7k/8/5K2/8/8/8/8/R7 w - - dm 2;");
    await user.type(move);
    await expect(page.locator("#task-remark")).toHaveText("Checking…");
  }
  await user.button("Leave this task").click();
  await user.type("Kg8");
});

test("a study's chapters are saved as one file, with the changes to each", async ({ user, page }) => {
  const chapters = ["1. e4 *", "1. Ke5 *", "1. d4 { Solid } *", "1. c4 *"];
  const file = chapters.map((moves, index) => `[Event "Part ${index + 1}"]\n[Variant "chess"]\n\n${moves}`);
  await user.button("Load").click();
  await user.chooseFile("Zoë's openings.txt", Buffer.from(file.join("\n\n")));
  await page.getByRole("button", { name: "1. Part 1" }).click();
  await expect(user.dialog).toBeHidden();
  await user.moves.click();
  await expect(user.current).toHaveText("e4");
  await user.type("e5");
  // A German keyboard has its brackets under AltGr.
  await page.keyboard.press("Control+Alt+]");
  await expect(user.moves).toHaveText(["d4"]);
  await page.keyboard.press("]");
  await expect(user.moves).toHaveText(["c4"]);
  await user.moves.click();
  await expect(user.current).toHaveText("c4");
  await user.type("c5");

  await page.setViewportSize({ width: 375, height: 553 });
  await user.button("Save").click();
  await expect(user.button("Export everything")).toBeInViewport({ ratio: 0.99 });
  const downloading = page.waitForEvent("download");
  await user.button("Download the 3 readable games").click();
  const download = await downloading;
  expect(download.suggestedFilename()).toBe("Zoë's openings.pgn");
  const lines = readFileSync(await download.path(), "utf8").match(/^(\[Event|1\.).*/gm);
  const games = ['[Event "Part 1"]', "1. e4 e5 *", '[Event "Part 3"]', "1. d4 {Solid} *", '[Event "Part 4"]'];
  expect(lines).toEqual([...games, "1. c4 c5 *"]);

  await page.keyboard.press("Escape");
  await user.load("PGN", "1. f4 *");
  await user.button("Save").click();
  await expect(user.dialog.getByRole("button", { name: /^Download/ })).toHaveText(["Download PGN"]);
});

test("the list of puzzles goes when another game comes", async ({ user, page }) => {
  await user.button("Puzzles").click();
  await page.locator("#puzzle-grades button").first().click();
  await expect(page.locator("#collection")).toBeVisible();
  await user.load("PGN", "1. f4 *");
  await expect(page.locator("#collection")).toBeHidden();
});

test("a collection is saved whole, even if it has more games than are listed", async ({ user, page }) => {
  const file = Array.from({ length: 2050 }, (_, index) => `[Event "Part ${index + 1}"]\n\n1. e3 *`);
  await user.button("Load").click();
  await user.chooseFile("many.pgn", Buffer.from(file.join("\n\n")));
  await user.recent.nth(1).click();
  await expect(user.dialog).toBeHidden();
  await user.type("d3");
  await user.button("Save").click();
  const downloading = page.waitForEvent("download");
  await user.button("Download all the file's games").click();
  const moves = readFileSync(await (await downloading).path(), "utf8").match(/^1\..*/gm);
  expect(moves).toEqual(file.map((_, index) => (index === 1 ? "1. e3 (1. d3) *" : "1. e3 *")));
});
