// Timed games: the clocks, the flag, and which tab runs them.

import { expect } from "@playwright/test";
import { test, User } from "./user.js";

/**
 * Starts a timed game between two people, and makes its first move so that the clocks run.
 * @param {User} user
 */
async function beginWithRunningClock(user) {
  await user.page.clock.install();
  await user.visit(user.page.url());
  await user.load("FEN", "7k/7p/8/8/8/8/p4PPP/1R4K1 w");
  await user.newTimedGame("10", "0", "This position", "A person here");
  await user.type("h3");
}

test("clocks run, gain their increment, outlast a reload, and flag", async ({ user, page }) => {
  const [white, black] = [page.getByLabel("White's clock"), page.getByLabel("Black's clock")];
  await page.clock.install();
  await page.reload();
  await user.load("FEN", "7k/8/8/8/8/8/5PPP/KQ6 w");
  await user.newTimedGame("10", "120", "This position", "A person here");
  await page.clock.fastForward("05:00");
  await user.type("Qb2");
  await expect(white).toHaveText("10:00");
  await page.clock.fastForward("04:00");
  await user.type("Kg8");
  await expect(black).toHaveText(/^7:\d\d$/);
  await page.clock.fastForward("03:00");
  await expect(white).toHaveText(/^6:\d\d$/);
  await page.reload();
  await expect(white).toHaveText(/^6:\d\d$/);
  await user.button("Analyse").click();
  await expect(white).toBeHidden();
  await page.clock.fastForward("30:00");
  await user.button("Resume game").click();
  await expect(white).toHaveText(/^6:\d\d$/);
  await page.clock.fastForward("07:00");
  await expect(user.headline).toHaveText("Draw: White's time is up against a lone king");

  await user.button("Take back").click();
  await user.type("Qb3");
  await page.clock.fastForward("08:00");
  await expect(user.headline).toHaveText("Black loses on time");
  await expect(black).toHaveText("0:00.0");
  const pgn = await user.saved("PGN");
  expect(pgn).toContain('[Result "1-0"]');
  expect(pgn).toContain('[TimeControl "600+120"]');
  expect(pgn).toContain("1. Qb2+ {[%clk 0:10:00.0]}");
});

test("the engine plays on its clock, which taking back restores", async ({ user, page }) => {
  await user.button("New game").click();
  await user.dialog.getByLabel("Increment").fill("5");
  await user.button("Start").click();
  await expect(user.dialog.getByRole("alert")).toContainText("An increment needs a clock");
  await page.keyboard.press("Escape");
  await user.newTimedGame("1", "120", "Chess", "The engine", "White");
  await user.click("e2", "e4");
  await expect(page.getByLabel("Black's clock")).toHaveText(/^2:\d\d$/);
  await user.button("Take back").click();
  await expect(page.getByRole("timer")).toHaveText(["1:00", "1:00"]);
});

/** @type {Record<string, { begin: (user: User) => Promise<unknown>, end: (user: User) => Promise<unknown> }>} */
const UNFINISHED_MOVES = {
  "a piece is held": { begin: (user) => user.hold("h7", "h6"), end: ({ page }) => page.mouse.up() },
  "a piece is selected": { begin: (user) => user.click("h7"), end: (user) => user.click("h6") },
  "the promotion picker is open": {
    begin: (user) => user.drag("a2", "a1").then(() => expect(user.button("Queen")).toBeVisible()),
    end: (user) => expect(user.dialog).toBeHidden(),
  },
  "a move is typed": {
    begin: ({ page }) => page.getByLabel("Type a move").fill("h6"),
    end: ({ page }) =>
      page.keyboard.press("Enter").then(() => expect(page.locator("#toast")).toContainText("Time is up")),
  },
};

for (const [situation, { begin, end }] of Object.entries(UNFINISHED_MOVES)) {
  test(`if the flag falls while ${situation}, the piece goes back`, async ({ user, page }) => {
    await beginWithRunningClock(user);
    const placesOfPieces = () =>
      page.locator("#board .piece").evaluateAll((all) => all.map((one) => one.style.translate));
    const before = await placesOfPieces();
    await begin(user);
    await page.clock.fastForward("11:00");
    await expect(user.headline).toHaveText("Black loses on time");
    await end(user);
    expect(await user.saved("PGN")).toContain("1. h3 {[%clk 0:10:00.0]} {Black loses on time} 1-0");
    await expect(user.headline).toHaveText("Black loses on time");
    await expect(page.getByLabel("Black's clock")).toHaveText("0:00.0");
    expect(await placesOfPieces()).toEqual(before);
    await user.button("Analyse").click();
    await user.type("h6");
  });
}

test("a move that comes after the time is up, but before the next tick, loses", async ({ user, page }) => {
  await beginWithRunningClock(user);
  await user.hold("h7", "h6");
  await page.evaluate(() => {
    const now = performance.now.bind(performance);
    const skipAhead = () => Object.assign(performance, { now: () => now() + 700_000 });
    window.addEventListener("pointerup", skipAhead, { capture: true });
  });
  await page.mouse.up();
  await expect(user.headline).toHaveText("Black loses on time");
  await expect(user.moves).toHaveText(["h3"]);
});

test("a tab that sleeps costs the engine nothing, but a person's time runs on", async ({ user, page }) => {
  const [white, black] = [page.getByLabel("White's clock"), page.getByLabel("Black's clock")];
  await page.clock.install();
  await user.visit(page.url());
  await user.newGame("Chess", "The engine", "White", "10+0");
  await expect(page.locator("#clocks .name")).toHaveText(["You", "Dilaram, level 3"]);
  const reply = await user.stallSearches();
  await user.type("e4");
  // As in a tab that sleeps, time passes and each timer fires only once.
  await page.clock.fastForward("30:00");
  await reply();
  await expect(user.headline).toHaveText("Your move");
  await expect(black).toHaveText(/^9:\d\d$/);
  await expect(white).toHaveText(/^(9:\d\d|10:00)$/);
  await page.clock.fastForward("04:00");
  await expect(white).toHaveText(/^5:\d\d$/);
  await page.clock.fastForward("06:00");
  await expect(page.getByLabel("Game over")).toContainText("You lostWhite loses on time");
});

test("a second tab follows a timed game, and never calls its flag", { tag: "@firefox" }, async ({ user, page }) => {
  await beginWithRunningClock(user);
  const second = await user.newTab();
  await expect(second.headline).toHaveText("Being played in another tab");
  await page.clock.fastForward("08:00");
  await user.type("h6");
  await page.clock.fastForward("08:00");
  await expect(second.moves).toHaveText(["h3", "h6"]);
  await expect(second.page.getByRole("timer")).toHaveText([/^1:\d\d$/, /^1:\d\d$/]);
  await second.click("g2", "g3");
  await second.sees("g2", "white pawn");

  await page.close();
  await second.page.clock.fastForward("30:00");
  await expect(second.headline).toHaveText("Game paused");
  const third = await second.newTab();
  await expect(third.headline).toHaveText("White to move");
  await expect(third.page.getByLabel("White's clock")).toHaveText(/^1:\d\d$/);
  await third.button("Load").click();
  await expect(third.recent).toHaveCount(1);
  await expect(third.recent).toContainText("no moves");
});

test("a game is taken over in another tab, where alone the engine answers", async ({ user }) => {
  await user.newGame("Chess", "The engine", "White");
  const second = await user.newTab();
  await user.click("a2", "a3");
  await expect(second.moves).toHaveCount(2);
  await second.button("Play here").click();
  await expect(user.headline).toHaveText("Being played in another tab");
  await second.click("h2", "h3");
  await expect(user.moves).toHaveCount(4);
  expect(await user.saved("PGN")).toBe(await second.saved("PGN"));
  await user.button("Load").click();
  await expect(user.recent).toHaveCount(0);
});

for (const how of ["closed", "killed"]) {
  test(`the time spent on a move is kept when the tab is ${how}`, async ({ user, page, context, address }) => {
    await beginWithRunningClock(user);
    await page.clock.fastForward("04:00");
    await page.clock.runFor(2000);
    // A tab that is killed is not told, and so stores nothing more.
    if (how === "killed") await page.evaluate(() => void Object.assign(Storage.prototype, { setItem() {} }));
    await page.goto("about:blank");
    await context.clock.fastForward("30:00");
    const later = await new User(await context.newPage()).visit(address);
    await expect(later.headline).toHaveText("Black to move");
    await expect(later.page.getByLabel("Black's clock")).toHaveText(/^5:\d\d$/);
  });
}
