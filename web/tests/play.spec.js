// Games against the engine, and between two people at one screen.

import { expect } from "@playwright/test";
import { test } from "./user.js";

test("a whole game against the engine", async ({ user, page }) => {
  test.slow();
  await user.newGame("Chess", "The engine", "Black");
  await expect(page.getByRole("gridcell").first()).toHaveAttribute("data-square", "h1");
  const result = page.locator(".result");
  // The user marches the king at the enemy, which soon ends the game.
  for (let plies = 1; ; plies += 2) {
    await expect(
      user.moves
        .nth(plies - 1)
        .or(result)
        .first(),
    ).toBeVisible();
    if (await result.isVisible()) break;
    const king = page.locator(".movable[aria-label*=king]");
    const pawn = page.locator(".movable[data-square=e7]");
    const piece = (await king.count()) > 0 ? king : (await pawn.count()) > 0 ? pawn : page.locator(".movable");
    await piece.first().click();
    await page.locator(".target").first().click();
    if (await user.dialog.isVisible()) await user.button("Queen").click();
    await expect(user.moves.nth(plies)).toBeVisible();
  }
  await expect(user.headline).toHaveText(/mates|Draw/);
  expect(await user.saved("PGN")).toMatch(/\[White "Dilaram, level 3"\]\n\[Black "You"\]\n\[Result "[01]/);
});

test("taking back removes the engine's reply too", { tag: "@firefox" }, async ({ user, page }) => {
  await user.newGame("Shatranj", "Mujannah", "The engine", "White");
  await user.click("a2", "a3");
  await expect(user.moves).toHaveCount(2);
  await user.button("Take back").click();
  await expect(user.moves).toHaveCount(0);
  await user.sees("a2", "white pawn");
  await user.click("h2", "h3");
  await user.sees("h3", "white pawn");
  await page.reload();
  await expect(user.moves).toHaveCount(2);
  await expect(user.headline).toHaveText("Your move");
});

test("two people play, flip, take back and resign", async ({ user, page }) => {
  await user.newGame("Chaturanga", "A person here");
  await user.type("e3", "e6", "d3");
  await user.button("Take back").click();
  await expect(user.moves).toHaveText(["e3", "e6"]);
  await user.button("Flip the board").click();
  await expect(page.getByRole("gridcell").first()).toHaveAttribute("data-square", "h1");
  await user.drag("g1", "f3");
  await user.sees("f3", "white knight");
  await user.button("Resign").click();
  await user.button("Really resign?").click();
  await expect(user.headline).toHaveText("Black resigns");
  await user.drag("a7", "a6");
  await user.sees("a6", "black pawn");
  expect(await user.saved("PGN")).toContain("1. e3 e6 2. Nf3 {Black resigns} (2. Nf3 a6) 1-0");
});

test("the keyboard alone plays a game", async ({ user, page }) => {
  const press = async (/** @type {string[]} */ ...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await press("b", "Enter", "ArrowUp", "Enter");
  await user.sees("e3", "white pawn");
  await press("m", "e", "5", "Enter");
  await expect(page.locator("#toast")).toHaveText("Illegal move 'e5'");
  await press("e", "6", "Enter");
  await user.sees("e6", "black pawn");
  await press("Escape", "ArrowLeft", "ArrowLeft");
  await user.sees("e2", "white pawn");
  await press("End");
  await expect(user.current).toHaveText("e6");
  await press("n", "ArrowDown", "Enter");
  await user.sees("e1", "white king with its leap");
});

test("taking back during a placement undoes only that turn", async ({ user }) => {
  await user.load("FEN", "4k3/8/8/4p3/8/8/8/3QK2R b K", "transchess");
  await user.newGame("This position", "A person here");
  await user.type("Ke7");
  for (const button of ["Take back", "Delete from here"]) {
    await user.click("d1", "h5");
    await expect(user.headline).toContainText("Place the white rook");
    await user.page.keyboard.press("ArrowRight");
    await user.click("d1");
    await expect(user.headline).toContainText("Place the black pawn");
    await user.button(button).click();
    await user.sees("d1", "white queen");
    await expect(user.moves).toHaveText(["Ke7"]);
    if (button === "Take back") await user.button("Analyse").click();
  }
});

test("after resigning, Take back withdraws only that, and moves are analysis", async ({ user }) => {
  const resign = async () => {
    await user.button("Resign").click();
    await user.button("Really resign?").click();
    await expect(user.headline).toHaveText("White resigns");
  };
  await user.newGame("Chess", "A person here");
  await user.type("e4", "e5");
  await resign();
  await user.button("Take back").click();
  await expect(user.headline).toHaveText("White to move");
  await expect(user.moves).toHaveText(["e4", "e5"]);

  await resign();
  await user.type("f4");
  await expect(user.button("Take back")).toBeHidden();
  await user.button("Resume game").click();
  await user.type("Nf3");
  expect(await user.saved("PGN")).toContain("1. e4 e5 (1... e5 2. f4) 2. Nf3 *");

  await user.button("Take back").click();
  await user.button("Take back").click();
  await expect(user.page.locator("#toast")).toContainText("The game as it was is under Load");
  await user.button("Load").click();
  await user.recent.click();
  await expect(user.moves.last()).toHaveText("2.f4");
});

test("a game is analysed and resumed, even after a reload", async ({ user, page }) => {
  await user.newGame("Shatranj", "The engine", "White");
  await user.click("a2", "a3");
  await expect(user.moves).toHaveCount(2);
  await user.button("Analyse").click();
  await user.type("h3");
  await page.reload();
  await user.button("Resume game").click();
  await expect(user.headline).toHaveText("Your move");
  await user.sees("h2", "white pawn");
  await user.click("g2", "g3");
  await expect(page.locator(".sheet > .move")).toHaveCount(4);
});

test("an earlier position of a game says so, and leads back", async ({ user, page }) => {
  await user.newGame("Shatranj", "The engine", "Black");
  await expect(user.headline).toHaveText("Your move");
  await page.keyboard.press("ArrowLeft");
  await expect(user.headline).toHaveText("An earlier position");
  await user.button("Back to game").click();
  await expect(user.headline).toHaveText("Your move");
});

test("the menu asks before it leaves a game, which can be resumed", async ({ user, page }) => {
  const menu = page.getByLabel("Game", { exact: true });
  await user.newGame("Shatranj", "The engine", "Black");
  await expect(user.moves).toHaveCount(1);
  await menu.selectOption("chess");
  await user.button("Keep playing").click();
  await expect(menu).toHaveValue("shatranj");
  await menu.selectOption("chess");
  await user.button("Play Chess").click();
  await user.sees("d8", "black queen");
  await expect(user.headline).toHaveText("Your move");
  await user.button("Load").click();
  await user.recent.filter({ hasText: "Shatranj · 1 ply · in progress" }).click();
  await expect(page.locator("#toast")).toContainText("Your unfinished game is under Load");
  await user.click("e7", "e6");
  await expect(user.moves).toHaveCount(3);
});
