// Games with rule settings: chosen under New game, explained, stored, shared and refused.

import { deflateSync } from "node:zlib";
import { expect } from "@playwright/test";
import { test, User } from "./user.js";

test("a co-chess game is invented, previewed, stored and shared", { tag: "@firefox" }, async ({ user, page }) => {
  await user.load("FEN", "4k3/8/8/q7/8/B7/8/3K1B2 w");
  await user.button("New game").click();
  for (const option of ["This position", "A person here"]) await user.dialog.getByLabel(option).check();
  await user.dialog.getByText("Rules: standard").press("Enter");
  await expect(user.dialog.getByLabel("It acts on")).toHaveCount(0);
  await user.dialog.getByLabel("Effect on co-squares").selectOption("remove");
  await user.dialog.getByLabel("It acts on").selectOption("both");
  // Start waits for a change that the core has yet to apply.
  const release = await user.stallCore();
  await user.dialog.getByLabel("Half-moves that draw").press("ControlOrMeta+a");
  await page.keyboard.press("2");
  await page.keyboard.press("Enter");
  await release();
  const name = "chess:effect=remove,victims=both,clock=2";
  await expect(page.getByLabel("Game", { exact: true })).toHaveValue(name);
  await expect(page.locator("#rules")).toContainText("of either colour but never a king, is taken off the board");
  await expect(page.locator("#network")).toContainText("that it learnt for Chess. There are no endgame tables");

  await user.hold("f1", "b5");
  await expect(user.detail).toHaveText("This move removes the queen on a5.");
  await page.mouse.up();
  await user.sees("a5", "");
  await user.type("Kf7", "Ke2");
  await page.reload();
  await expect(page.getByLabel("Game over")).toContainText("1 move without a capture, a removal or a pawn move");
  const pgn = await user.saved("PGN");
  expect(pgn).toContain(`[Variant "${name}"]`);
  await user.button("Share").click();
  await expect(page.getByLabel("Link", { exact: true })).toHaveValue(/#v1/);
  const link = await page.getByLabel("Link", { exact: true }).inputValue();
  const friend = await new User(await page.context().newPage()).visit(link);
  expect(await friend.saved("PGN")).toBe(pgn);
});

test("the engine plays under settings, which the editor and a stored game keep", async ({ user, page }) => {
  const menu = page.getByLabel("Game", { exact: true });
  const name = "shatranj:leap=once,stalemate=win";
  await user.button("New game").click();
  await user.dialog.getByText("Rules: standard").click();
  await user.dialog.getByLabel("The king leaps").selectOption("once");
  await user.dialog.getByLabel("A stalemated side").selectOption("win");
  await user.start();
  await user.sees("d1", "white king with its leap");
  await user.click("d1", "e3");
  await expect(user.moves).toHaveCount(2);
  await expect(page.locator(".warning:not(:empty)")).toHaveCount(0);

  await user.button("Set up").click();
  await expect(user.dialog.getByLabel("Game")).toHaveValue(name);
  await user.dialog.getByLabel("FEN").fill("k7/p7/P1K5/8/8/8/8/7R w");
  await user.dialog.getByRole("button", { name: "Analyse" }).click();
  await user.type("Rb1");
  await expect(user.headline).toHaveText("Black wins by stalemate");

  await user.button("New game").click();
  await expect(user.dialog.getByLabel("A stalemated side")).toHaveValue("win");
  await user.button("Standard rules").click();
  await user.start();
  await page.reload();
  await expect(menu).toHaveValue("shatranj");
  await user.button("Load").click();
  await user.recent.filter({ hasText: "2 plies" }).click();
  await expect(menu).toHaveValue(name);
});

test("New game comes back if its position is illegal under the chosen rules", async ({ user }) => {
  await user.load("FEN", "4k3/8/8/R~7/8/8/8/4K2R b", "overload");
  await user.button("New game").click();
  for (const option of ["This position", "Chess"]) await user.dialog.getByLabel(option, { exact: true }).check();
  await user.button("Start").click();
  await expect(user.dialog.getByRole("alert")).toContainText(/overload/i);
  await expect(user.dialog.getByLabel("Chess", { exact: true })).toBeChecked();
});

test("a bad setting in a file or a link is refused with the valid values", async ({ user, page }) => {
  const pgn = '[Variant "shatranj:baring=maybe"]\n\n1. e3 *';
  const refusal = "'baring' cannot be 'maybe'; its values are none, win, medinese";
  await user.tryLoading("PGN", pgn, "chess");
  await expect(user.dialog.getByRole("alert")).toContainText(refusal);
  await page.keyboard.press("Escape");
  await page.goto(`${page.url()}#v1.${deflateSync(JSON.stringify({ pgn })).toString("base64url")}.z`);
  await expect(page.locator("#toast")).toContainText(refusal);
  await expect(user.moves).toHaveCount(0);
});

test("the site loads the network of the nearest preset", { tag: "@site" }, async ({ user, page }) => {
  await user.load("PGN", '[Variant "chess:effect=convert,victims=own"]\n\n1. e4 *');
  const network = page.waitForRequest(/networks\/chess\.nnue/);
  await page.getByLabel("Analysis", { exact: true }).check();
  await network;
  await expect(page.locator("#lines .move").first()).toBeVisible();
  await expect(page.locator("#network")).toContainText("that it learnt for Chess");
  await expect(page.locator("#network-warning")).toBeEmpty();
});

test("a game with settings is stored only once it has a move", async ({ user }) => {
  await user.load("PGN", "1. f4 *");
  await user.button("New game").click();
  await user.dialog.getByText("Rules: standard").click();
  await user.dialog.getByLabel("Effect on co-squares").selectOption("remove");
  await user.dialog.getByLabel("A person here").check();
  await user.start();
  await user.load("PGN", "1. g4 *");
  await user.button("Load").click();
  await expect(user.recent).toHaveText([/1 ply/]);
});
