// Keys and clicks do what the user meant.

import { expect } from "@playwright/test";
import { test } from "./user.js";

test("a double click is one action", async ({ user, page }) => {
  await user.button("New game").dblclick();
  await page.getByLabel("A person here").check();
  await user.button("Start").click();
  await expect(user.dialog).toBeHidden();
  await user.type("e3", "e6", "d3", "d6");
  await user.button("Resign").dblclick();
  await expect(user.button("Really resign?")).toBeVisible();
  await user.button("Take back").dblclick();
  await user.button("Analyse").dblclick();
  await user.button("Delete from here").dblclick();
  await user.button("Previous move").dblclick();
  await expect(user.current).toHaveCount(0);
  await expect(user.moves).toHaveText(["e3", "e6"]);
});

test("Enter that is held down is one action", async ({ user, page }) => {
  await user.newGame("A person here");
  await user.button("Resign").focus();
  for (let repeat = 0; repeat < 3; repeat += 1) await page.keyboard.down("Enter");
  await page.keyboard.up("Enter");
  await expect(user.button("Really resign?")).toBeVisible();
  await user.type("e3");
  await expect(user.button("Resign")).toBeVisible();
});

test("the arrows step through the game after a menu or the move field was used", async ({ user, page }) => {
  const game = page.getByLabel("Game", { exact: true });
  await game.focus();
  await game.selectOption("chess");
  await user.sees("d1", "white queen");
  await user.click("e2", "e4");
  await user.sees("e4", "white pawn");
  await page.keyboard.press("l");
  for (const control of [game, page.getByLabel("Lines to show"), page.getByLabel("Type a move")]) {
    await control.focus();
    const before = await control.inputValue();
    for (const key of ["ArrowDown", "ArrowUp", "PageDown", "ArrowLeft"]) await page.keyboard.press(key);
    await user.sees("e2", "white pawn");
    await page.keyboard.press("End");
    await user.sees("e4", "white pawn");
    await expect(control).toHaveValue(before);
  }
  await game.press("c");
  await page.keyboard.press("Home");
  await user.sees("e2", "white pawn");
  await expect(game).toHaveValue("chess");
});

test("Space plays the best move after a click, but works a control that Tab has reached", async ({ user, page }) => {
  const analysis = page.getByLabel("Analysis", { exact: true });
  const uses = [
    () => analysis.check(),
    () => user.button("Light or dark").click(),
    () => user.saved("FEN"),
    async () => {
      await page.getByLabel("Lines to show").focus();
      await page.getByLabel("Lines to show").selectOption("1");
    },
  ];
  for (const [plies, use] of uses.entries()) {
    await use();
    await expect(page.locator("#lines .move").first()).toBeVisible();
    await page.keyboard.press("Space");
    await expect(user.moves).toHaveCount(plies + 1);
  }
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  await user.button("Load").focus();
  await page.keyboard.press("Tab");
  await page.keyboard.press("Space");
  await expect(page.getByRole("dialog", { name: "Save" })).toBeVisible();
});
