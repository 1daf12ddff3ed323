// Endgame tables, which the server builds and the site goes without.

import { expect } from "@playwright/test";
import { test } from "./user.js";

const DIAMOND = "8/8/8/3k4/8/1KQ5/8/q7 w";

test("analysis gives each move's result in a small ending", { tag: "@serve" }, async ({ user, page }) => {
  const card = page.getByRole("region", { name: "Endgame table" });
  await user.load("FEN", DIAMOND, "shatranj");
  await expect(card).toBeHidden();
  await page.keyboard.press("l");
  await expect(card.getByRole("status")).toHaveText("White wins in 20 (39 plies)", { timeout: 90_000 });
  await expect(page.locator("#score")).toHaveText("#20");
  await expect(page.locator("#progress")).toHaveText("From the table");
  await expect(card.getByRole("button").first()).toHaveText("Kb4 wins in 20 (39 plies)");
  await expect(card.getByRole("button", { name: " draws" })).toHaveCount(4);
  await expect(card.getByRole("button").last()).toHaveText("Qd4 loses in 1 (2 plies)");

  await card.getByRole("button").first().focus();
  await page.keyboard.press("Enter");
  await expect(card.getByRole("status")).toHaveText("Black loses in 19 (38 plies)");
  await page.keyboard.press("Enter");
  await expect(card.getByRole("status")).toHaveText("White wins in 19 (37 plies)");
  await user.newGame("Shatranj", "None: analyse");
  await expect(card).toBeHidden();
});

test("a small ending is analysed without a table", { tag: "@site" }, async ({ user, page }) => {
  await user.load("FEN", DIAMOND, "shatranj");
  await page.keyboard.press("l");
  await expect(page.locator("#lines strong")).toHaveCount(3);
  await expect(page.locator("#ending")).toBeHidden();
});
