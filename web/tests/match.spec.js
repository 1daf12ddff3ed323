// Around a game: its settings, sounds, draw offers, and the notice at its end.

import { expect } from "@playwright/test";
import { test, User } from "./user.js";

test("New game remembers its settings, and a rematch changes colours", { tag: "@firefox" }, async ({ user, page }) => {
  await user.button("New game").click();
  for (const option of ["Mujannah", "White", "3+2"]) await user.dialog.getByLabel(option, { exact: true }).check();
  await user.dialog.getByLabel("Level").fill("1");
  await user.start();
  const start = await user.saved("FEN");
  await page.reload();
  await user.button("New game").click();
  for (const option of ["Mujannah", "3+2"]) await expect(user.dialog.getByLabel(option)).toBeChecked();
  await expect(user.dialog.getByLabel("Level")).toHaveValue("1");
  await user.dialog.getByLabel("Minutes").fill("4");
  await expect(user.dialog.getByLabel("3+2")).not.toBeChecked();
  await page.keyboard.press("Escape");

  await user.click("a2", "a3");
  await expect(user.moves).toHaveCount(2);
  await user.button("Offer draw").press("Tab");
  await page.keyboard.press("Enter");
  await page.keyboard.press("Enter");
  await expect(page.getByLabel("Game over")).toContainText("You lostWhite resigns");
  await expect(page.getByLabel("Game over")).toBeFocused();
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await expect(page.locator("#clocks .name")).toHaveText(["Dilaram, level 1", "You"]);
  await expect(user.moves).toHaveCount(1);
  const pgn = await user.saved("PGN");
  for (const tag of ['[TimeControl "180+2"]', `[FEN "${start}"]`]) expect(pgn).toContain(tag);
});

test("a result is explained, and the notice leads to the review", async ({ user, page }) => {
  const notice = page.getByLabel("Game over");
  const endings = [
    ["7k/8/8/3n4/3K4/8/8/8 w", "shatranj", "Kxd5", "DrawBoth kings are bare"],
    ["r6k/8/8/8/8/8/8/1R5K w - - 139 90", "shatranj", "Rb2", "Draw70 moves without a capture or a pawn move"],
    ["r6k/8/8/8/8/8/8/R6K w", "shatranj", "Rxa8", "White wonBlack's king is bare"],
  ];
  for (const [fen = "", game, move = "", words = ""] of endings) {
    await user.load("FEN", fen, game);
    await user.newGame("This position", "A person here");
    await user.type(move);
    await expect(notice).toContainText(words);
  }
  await user.newGame("Chess", "A person here");
  await user.type("f3", "e5", "g4", "Qh4#");
  await expect(notice).toContainText("Black wonCheckmate");
  await user.button("Review").click();
  await expect(page.locator("#review")).toContainText("g4");
});

test("a person declines a draw by a button or a move, or accepts it", { tag: "@firefox" }, async ({ user, page }) => {
  const offer = page.getByLabel("Draw offer", { exact: true });
  await user.newGame("Chess", "A person here");
  await user.type("e4");
  for (const decline of [() => user.button("Decline").click(), () => user.type("e5")]) {
    await user.button("Offer draw").click();
    await expect(offer).toContainText("White offers a draw.");
    await decline();
    await expect(offer).toBeHidden();
  }
  await user.button("Offer draw").click();
  await user.button("Accept").click();
  await expect(user.headline).toHaveText("Draw by agreement");
  expect(await user.saved("PGN")).toContain("1. e4 e5 {Draw by agreement} 1/2-1/2");
});

test("the engine accepts a draw only if it has little to play for", async ({ user, page }) => {
  const offerIn = async (/** @type {string} */ fen) => {
    await user.load("FEN", fen);
    await user.newGame("This position", "The engine", "White");
    await user.button("Offer draw").click();
  };
  for (const fen of ["rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w", "3qk3/6pp/8/8/8/8/6PP/4K3 w"]) {
    await offerIn(fen);
    await expect(page.locator("#toast")).toContainText("Dilaram declines the draw");
    await expect(user.headline).toHaveText("Your move");
  }
  await offerIn("4k3/6pp/8/8/8/8/6PP/3QK3 w");
  await expect(user.headline).toHaveText("Draw by agreement");
});

test("a draw is offered and accepted by link", async ({ user, page, browser }) => {
  const linkOf = async (/** @type {User} */ sender) => {
    await expect(sender.page.getByLabel("Link for your friend")).toHaveValue(/#v1/);
    return sender.page.getByLabel("Link for your friend").inputValue();
  };
  await user.newGame("Chess", "A friend, by link", "White");
  await user.type("e4");
  await user.button("Offer draw").click();
  await expect(page.locator("#post-text")).toContainText("It offers a draw.");
  const friend = await new User(await browser.newPage()).visit(await linkOf(user));
  await friend.button("Accept").click();
  await page.goto(await linkOf(friend));
  await expect(user.headline).toHaveText("Draw by agreement");
  await friend.page.close();
});

test("moves, captures and the end sound differently, until the switch is off", async ({ user, page }) => {
  const tones = await page.evaluateHandle(() => {
    const heard = { count: 0 };
    const { start } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (when) {
      heard.count += 1;
      start.call(this, when);
    };
    // A test machine has no loudspeaker, so its audio may never begin to run.
    Object.defineProperty(BaseAudioContext.prototype, "state", { value: "running" });
    return heard;
  });
  const heard = () => tones.evaluate(({ count }) => count);
  await user.newGame("Chess", "A person here");
  await user.type("e4", "d5");
  expect(await heard()).toBe(2);
  await user.type("exd5");
  expect(await heard()).toBe(4);
  await user.button("Resign").click();
  await user.button("Really resign?").click();
  await expect.poll(heard).toBe(7);
  await page.keyboard.press("v");
  await user.type("Qxd5");
  expect(await heard()).toBe(7);
  await page.reload();
  await expect(user.button("Sound")).toHaveAttribute("aria-pressed", "false");
});

test("the question before resigning stands while the engine moves", { tag: "@serve" }, async ({ user }) => {
  const letEngineMove = await user.stallSearches();
  await user.newGame("The engine", "White");
  await user.type("e3");
  await user.button("Resign").click();
  await letEngineMove();
  await expect(user.moves).toHaveCount(2);
  await user.button("Really resign?").click();
  await expect(user.headline).toHaveText("White resigns");
});
