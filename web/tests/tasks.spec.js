// Lessons, problems, and the review with its second tries.

import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { LESSONS } from "../page/js/lessons/index.js";
import { test } from "./user.js";

/** @import { User } from "./user.js" */

const MANSUBAT = readFileSync(new URL("../../examples/mansubat.epd", import.meta.url));

/**
 * @param {User} user
 * @param {string} move
 * @param {string | RegExp} remark
 */
async function attempt({ page, dialog }, move, remark) {
  await expect(dialog).toBeHidden();
  await page.getByLabel("Type a move").fill(move);
  await page.keyboard.press("Enter");
  await expect(page.locator("#task-remark")).toHaveText(remark);
  await page.keyboard.press("Escape");
}

test("every game has a lesson, and the keyboard alone plays through them", async ({ user, page }) => {
  const games = await page.locator("#game option").evaluateAll((all) => all.map((one) => one.getAttribute("value")));
  expect(Object.keys(LESSONS)).toEqual(games);
  await user.button("Learn").press("Enter");
  await page.keyboard.press("Enter");
  for (const [game, { steps }] of Object.entries(LESSONS)) {
    if (game !== games[0]) await user.button("Next lesson").press("Enter");
    for (const [index, { title, answer, praise }] of steps.entries()) {
      if (index > 0) await page.keyboard.press("c");
      await expect(page.locator("#task-title")).toHaveText(`${title} · ${index + 1} of ${steps.length}`);
      await attempt(user, answer, praise);
      if (/^(Mate|Stalemate|Black is bare)/.test(praise)) await expect(page.locator(".result")).toContainText("1–0");
      if (/^Check/.test(praise)) await expect(user.detail).toContainText("Check:");
    }
  }
  await user.button("Learn").click();
  await expect(page.getByRole("img", { name: "Done" })).toHaveCount(games.length);
  await page.keyboard.press("Escape");
  await user.button("Load").click();
  await expect(user.recent).toHaveCount(0);
});

test("a lesson takes back a wrong move, shows the right one, and outlasts a reload", async ({ user, page }) => {
  await user.button("Learn this game").click();
  await expect(page.locator("#task-title")).toContainText("The ferz");
  await user.click("d4", "c5");
  await expect(page.locator("#task-remark")).toContainText("Not Qc5.");
  await expect(user.moves).toHaveCount(0);
  await page.reload();
  await user.button("Show me").click();
  await user.sees("e5", "white ferz");
  await user.button("Next").click();
  await user.sees("d3", "white alfil");
});

test("a problem refutes a wrong key, and says when it is solved", async ({ user, page }) => {
  await user.button("Examples").click();
  await page.getByTitle("Solve Abu Naim").click();
  await expect(page.locator("#task-text")).toHaveText("White to play and win in 3 moves.");
  await attempt(user, "Re6", /^Re6\+ does not win in 3\. Black answers 1….Kxe6/);
  await user.sees("e6", "black king");
  await user.button("Try again").click();
  await expect(page.locator("#task-remark")).toBeEmpty();
  await attempt(user, "Nh5", "Nh5+ is right. Black answers Rxh5. Go on.");
  await page.reload();
  await attempt(user, "Rxg6", /^Rxg6\+ is right/);
  await attempt(user, "Re6", "Solved. White mates.");
  await expect(user.moves).toHaveText(["Nh5+", "Rxh5", "Rxg6+", "Kxg6", "Re6#"]);
});

test("the problems of an EPD file are proved, and follow one another", async ({ user, page }) => {
  const epd = [
    '7k/8/5K2/8/8/8/8/R7 w - - bm Kg6; dm 2; id "cooked"; c0 "by nobody";',
    "not a position",
    "r3k3/8/8/8/8/8/5PPP/6K1 b - - dm 1;",
    "4k3/8/8/3q4/4P3/8/8/4K3 w - - bm exd5;",
    "6k1/5ppp/8/8/8/8/8/RR4K1 w - - am Kf1 Qh5;",
    "6k1/5ppp/8/8/8/8/8/RR4K1 w - - bm Ra8#;",
    "6k1/5ppp/8/8/8/8/8/RR4K1 w - - am Kf1;",
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - dm 33;",
  ];
  await user.button("Load").click();
  await user.dialog.getByLabel("Game").selectOption("chess");
  await user.chooseFile("problems.epd.txt", Buffer.from(epd.join("\r\n")));
  await expect(page.locator("#load-heading")).toContainText("8 positions, read as Chess");
  await expect(page.getByRole("button", { name: "5. Unreadable" })).toContainText(
    "line 5: am: illegal move 'Qh5' (with no variant operation, the line was read as chess)",
  );
  await user.button("1. cooked: White wins in 2").click();
  await expect(page.locator("#task-title")).toHaveText("Problem · Chess");
  await attempt(user, "Kf7", "Kf7 is right. Black answers Kh7. Go on.");
  await attempt(user, "Ra2", /^Ra2 does not win in 1\./);
  await expect(user.button("Next problem")).toBeVisible();
  await user.button("Try again").click();
  await expect(page.locator("#task-remark")).toBeEmpty();
  await attempt(user, "Rh1", "Solved. White mates.");
  await page.keyboard.press("c");
  await expect(page.locator("#task-text")).toHaveText("Black to play and win in 1 move.");
  await user.button("Show solution").click();
  await expect(user.moves).toHaveText(["Ra1#"]);
  await user.button("Next problem").click();
  await expect(page.locator("#task-text")).toHaveText("Find White's best move.");
  await attempt(user, "e5", /^e5 is not the move\. Black answers/);
  await user.button("Try again").click();
  await expect(page.locator("#task-remark")).toBeEmpty();
  await attempt(user, "exd5", "Solved. exd5 is right.");
  await user.button("Next problem").click();
  await user.sees("b1", "white rook");
  await attempt(user, "Rb8", "Solved. White mates.");
  await expect(user.moves).toHaveText(["Rb8#"]);
  await user.button("Next problem").press("Enter");
  await user.button("Show solution").click();
  await expect(page.locator("#task-remark")).toContainText("names only what to avoid: Kf1.");
  await user.button("Next problem").click();
  await user.sees("e2", "white pawn");
  await attempt(user, "e4", /^No win in 33 was found after e4\./);
  await expect(user.moves.first()).toHaveText("e4");
  await expect(page.locator("#task")).toHaveAttribute("data-stage", "doubtful");
  const labelOncePressed = (/** @type {HTMLElement} */ button) => {
    button.click();
    return button.textContent;
  };
  expect(await user.button("Show solution").evaluate(labelOncePressed)).toBe("Solving…");
  await expect(page.locator("#toast")).toContainText("the prover found none");
  await expect(user.button("Show solution")).toBeVisible();
});

test("Space presses no button of the card after a click on one", async ({ user, page }) => {
  await user.button("Examples").click();
  await page.getByTitle("Solve Abu Naim").click();
  await attempt(user, "Re6", /does not win/);
  for (const [button, text] of [
    ["Try again", "White to play and win in 3 moves."],
    ["Next problem", "Black to play and win in 36 moves."],
  ]) {
    await user.button(button ?? "").click();
    await expect(user.moves).toHaveCount(0);
    await expect(page.locator("#task-text")).toHaveText(text ?? "");
    await page.keyboard.press("Space");
    expect(await user.saved("PGN")).toMatch(/\n\n\*\s*$/);
    await expect(page.locator("#task")).toHaveAttribute("data-stage", "open");
  }
});

test("an EPD file is offered the game that its solutions fit", async ({ user, page }) => {
  await user.newGame("Conversion Chess", "None: analyse");
  await user.button("Load").click();
  await user.chooseFile("mansubat.epd", MANSUBAT);
  await expect(page.getByRole("alertdialog")).toContainText("fit Shatranj better than Conversion Chess");
  await user.button("Keep Conversion Chess").click();
  await expect(page.getByRole("button", { name: "1. dilaram" })).toContainText("The published solution is not used");

  await user.chooseFile("mansubat.epd", MANSUBAT);
  await user.button("Read as Shatranj").click();
  await user.button("1. dilaram: White wins in 6").click();
  await expect(page.locator("#task-title")).toHaveText("Problem · Shatranj");
  await user.button("Show solution").click();
  await expect(user.moves).toHaveCount(11);
});

for (const source of ["Examples", "a file"]) {
  test(`as-Suli's Diamond from ${source} knows a slower win and a draw`, async ({ user, page }) => {
    test.slow();
    if (source === "Examples") {
      await user.button("Examples").click();
      await page.getByTitle("Solve Suli Diamond").click();
    } else {
      await user.button("Load").click();
      await user.chooseFile("mansubat.epd", MANSUBAT);
      await user.button("4. suli-diamond").click();
    }
    await expect(page.locator("#task-text")).toHaveText("White to play and win.");
    await attempt(user, "Ka2", /^Ka2 does not win\. Black answers .*Kxa1 Kx\w\d\. Draw/);
    await user.button("Try again").click();
    await expect(page.locator("#task-remark")).toBeEmpty();
    await attempt(user, "Kc2", /^Kc2 wins, but more slowly than Kb4\b.*\. Black answers/);
  });
}

test("a move that is not the best move of a problem, but wins, is not refuted", async ({ user }) => {
  await user.load("FEN", "7k/8/5K2/8/8/8/8/R7 w - - bm Kg6;");
  await attempt(user, "Ra2", "Ra2 wins, but more slowly than Kg6.");
  await user.button("Try again").click();
  await expect(user.moves).toHaveCount(0);
  await attempt(user, "Kf7", "Solved. Kf7 is right.");
});

test("a review finds the mistake, which is tried again", async ({ user, page }) => {
  const game = "1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0";
  await user.load("PGN", game);
  await page.keyboard.press("Tab");
  await user.button("Review").press("Enter");
  await expect(page.locator("#review")).toBeFocused();
  await expect(page.locator("#review-text")).toContainText("1 blunder");
  await expect(user.moves.nth(5)).toHaveText("Nf6??");
  await page.setViewportSize({ width: 760, height: 640 });
  expect((await page.locator("#moves").boundingBox())?.height).toBeGreaterThan(80);
  await page.reload();
  await page.getByRole("button", { name: /^Try again: 3….Nf6/ }).click();
  await expect(user.current).toHaveText("Bc4");
  await attempt(user, "Nf6", "That is what was played. Try another.");
  await attempt(user, "a6", "a6 is not good enough (#1). White answers Qxf7#. Try another.");
  expect(await user.saved("PGN")).toContain(game);
  await attempt(user, "g6", /^Yes: g6 is the best|^g6 is good too/);
  await user.button("Back to the review").click();
  await page.getByRole("button", { name: /^Better move: 3….Nf6/ }).click();
  await expect(page.locator("#task-remark")).toHaveText(/^Better was 3….(g6|Qe7|Qf6|Nh6)/);
  await page.keyboard.press("Tab");
  await user.button("Leave this task").press("Enter");
  await expect(page.locator("#review")).toBeFocused();
  await user.button("Close the review").press("Enter");
  await expect(page.locator("#moves")).toBeFocused();
});
