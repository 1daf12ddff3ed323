// Input that comes before the core has answered is neither lost nor played on the game that is going.

import { expect } from "@playwright/test";
import { test } from "./user.js";

test("moves that are typed and clicked right after Start go to the new game", async ({ user, page }) => {
  await user.button("New game").click();
  for (const option of ["Chess", "A person here"]) await user.dialog.getByLabel(option, { exact: true }).check();
  const release = await user.stallCore();
  await user.button("Start").click();
  await page.getByLabel("Type a move").fill("e4");
  await page.keyboard.press("Enter");
  await user.click("e7", "e5");
  await user.drag("g1", "f3");
  await user.button("Flip the board").click();
  await user.sees("d1", "white king");
  await release();
  await expect(user.moves).toHaveText(["e4", "e5", "Nf3"]);
  await expect(page.getByRole("gridcell").first()).toHaveAttribute("data-square", "h1");
});

test("keys and clicks behind a dialog that is loading go to its game", { tag: "@firefox" }, async ({ user, page }) => {
  const { x = 0, y = 0, width = 0 } = (await user.square("a1").boundingBox()) ?? {};
  await user.button("Load").click();
  await user.dialog.getByLabel("FEN", { exact: true }).fill("4k3/7p/8/8/8/8/P7/R3K3 w");
  const release = await user.stallCore();
  await page.keyboard.press("Enter");
  for (const ranks of [1, 2]) await page.mouse.click(x + 5, y + 5 - ranks * width);
  await page.keyboard.type("mKd8\nRc");
  await page.keyboard.press("Backspace");
  await page.keyboard.type("b1\n");
  await expect(user.dialog).toBeVisible();
  await release();
  await expect(user.moves).toHaveText(["a3", "Kd8", "Rb1"]);
});

test("input for a game that fails to load is dropped", async ({ user, page }) => {
  await user.button("Load").click();
  await user.dialog.getByLabel("FEN", { exact: true }).fill("nonsense");
  const release = await user.stallCore();
  await page.keyboard.type("\nme3\n");
  await release();
  await expect(user.dialog.getByRole("alert")).not.toBeEmpty();
  await expect(user.dialog.getByLabel("FEN", { exact: true })).toHaveValue("nonsense");
});

test("moves that come faster than the core's answers are all played", async ({ user, page }) => {
  let release = await user.stallCore();
  await user.click("e2", "e3", "e7", "e6");
  await release();
  await expect(user.moves).toHaveCount(2);
  release = await user.stallCore();
  await page.keyboard.type("md3\nd6\n");
  await release();
  await expect(user.moves).toHaveText(["e3", "e6", "d3", "d6"]);
});
