// FEN, PGN and EPD, in and out.

import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { test } from "./user.js";

const MOVES = "{Start} 1. e4!? {Best} ({Or} 1. d4 d5 (1... Nf6)) 1... d6 $14 2. d4 1-0";

test("a PGN goes in and comes out whole", async ({ user, page }) => {
  await user.load("PGN", `[White "Zoë"]\n[Opening "Mine"]\n[Variant "Conversion"]\n\n${MOVES}`);
  await expect(page.locator("#players")).toHaveText("Zoë");
  await user.button("Save").click();
  const download = page.waitForEvent("download");
  await user.button("Download PGN").click();
  const text = readFileSync(await (await download).path(), "utf8");
  expect(text).toContain('[White "Zoë"]');
  expect(text).toContain(`[Variant "conversion"]\n[Opening "Mine"]\n\n${MOVES}`);
});

test("a game is chosen from a file, and a bad one says why", { tag: "@firefox" }, async ({ user, page }) => {
  const buffer = Buffer.from('\ufeff[White "One"]\r\n1.e5 *\r\n\r\n[White "Two"]\r\n1.e3 e6');
  await user.button("Load").click();
  await user.chooseFile("games.pgn", buffer);
  await expect(page.getByRole("button", { name: "Unreadable" })).toContainText("illegal move 'e5'");
  await page.getByRole("button", { name: "Two" }).click();
  await expect(user.moves).toHaveText(["e3", "e6"]);
});

test("markup in a PGN stays text", async ({ user, page }) => {
  const markup = "<img src=x id=planted><b id=planted>bold</b>";
  const game = `[Event "${markup}"]\n[White "${markup}"]\n\n1. e4 {${markup}} *\n\n`;
  await user.tryLoading("PGN", game + game, "chess");
  await page.getByRole("button", { name: `1. ${markup}` }).click();
  await expect(page.locator(".player")).toHaveText(markup);
  await expect(page.locator(".occasion")).toHaveText(markup);
  await expect(page.locator(".comment")).toHaveText(markup);
  await expect(page.locator("#planted")).toHaveCount(0);
  expect(await user.saved("PGN")).toContain(`[White "${markup}"]`);
});

test("a bad FEN is explained, and the game stays", async ({ user, page }) => {
  await user.type("e3");
  await user.tryLoading("FEN", "8/8/8/8/8/8/8/K7 w", "shatranj");
  await expect(user.dialog.getByRole("alert")).toHaveText("Black has 0 kings, not one");
  await user.dialog.getByLabel("FEN").fill('7k/8/8/8/8/8/8/KQ6 w - - bm Qg6; id "chess";');
  await user.button("Load FEN").click();
  await user.button("Keep Shatranj").click();
  await expect(user.dialog.getByRole("alert")).toHaveText(/bm: illegal move 'Qg6' .* read as shatranj\)$/);
  await page.keyboard.press("Escape");
  await expect(user.moves).toHaveText(["e3"]);
});

test("a file's encoding is chosen, before or after it is refused", async ({ user, page }) => {
  const encoding = page.getByLabel("Encoding");
  await user.button("Load").click();
  await user.chooseFile("old.pgn", Buffer.from('[White "Zoë"]\n1. e3 {Très bien} *', "latin1"));
  await expect(user.dialog.getByRole("alert")).toContainText("choose its encoding");
  await encoding.selectOption("latin1");
  await expect(page.locator("#players")).toHaveText("Zoë");
  await expect(page.locator(".comment")).toHaveText("Très bien");

  await user.button("Load").click();
  await expect(encoding).toHaveValue("utf-8");
  await encoding.selectOption("windows-1251");
  const epd = '7k/p7/6K1/8/8/8/8/1R6 w - - dm 1; id "\xcc\xe0\xf2";\n7k/p7/8/8/8/8/8/KR6 w - -';
  await user.chooseFile("problems.epd", Buffer.from(epd, "latin1"));
  await user.button("1. Мат: White wins in 1").click();
  await user.sees("g6", "white king");

  await user.button("Load").click();
  await encoding.selectOption("latin1");
  await user.dialog.getByLabel("PGN", { exact: true }).fill('[White "Åke"] *');
  await user.button("Load PGN").click();
  await expect(page.locator("#players")).toHaveText("Åke");
});

test("glyphs show as their signs", async ({ user }) => {
  await user.load("PGN", "1. e4 += e5 -/+ 2. Nf3! =+ Nc6 +/- 3. Bb5 $146 a6 $23 4. Ba4 $200");
  await expect(user.moves).toHaveText(["e4 +=", "e5 ∓", "Nf3! =+", "Nc6 ±", "Bb5 N", "a6 ⊙", "Ba4 $200"]);
  await expect(user.moves.getByTitle("Black is in zugzwang")).toBeVisible();
});

test("a double forfeit, a draw offer and a null move are shown and saved", { tag: "@firefox" }, async ({
  user,
  page,
}) => {
  await user.load("PGN", '[Result "0-0"]\n1. e4 e5 2. Bc4 (=) Nc6 3. Qh5 g6 (3... -- 4. Qxf7#) 0-0');
  await expect(page.locator(".result")).toHaveText("0–0Both sides forfeit");
  await expect(page.locator(".comment")).toHaveText("(=)");
  await user.moves.filter({ hasText: "--" }).click();
  await expect(user.headline).toHaveText("White to move");
  await page.keyboard.press("ArrowRight");
  await expect(user.headline).toHaveText("White mates");
  await page.reload();
  const saved = await user.saved("PGN");
  expect(saved).toContain('[Result "0-0"]');
  expect(saved).toContain("2. Bc4 {(=)} 2... Nc6 3. Qh5 g6 (3... -- 4. Qxf7#)");
  await user.button("Make main line").click();
  expect(await user.saved("PGN")).toContain('[Result "1-0"]');
});
