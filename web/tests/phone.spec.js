// Small screens, and fingers.

import { expect } from "@playwright/test";
import { test } from "./user.js";

test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });

test("an upright phone holds the board, and taps move", async ({ user, page }) => {
  await user.tap("g1", "f3");
  await expect(user.detail).toHaveText("White played Nf3.");
  for (const width of [360, 320]) {
    await page.setViewportSize({ width, height: 740 });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
  }
});

test("a small phone names the game, and holds the board and a task's card together", async ({ user, page }) => {
  const seesAll = async () => {
    for (const id of ["#board", "#task"]) await expect(page.locator(id)).toBeInViewport({ ratio: 0.99 });
  };
  await page.setViewportSize({ width: 375, height: 667 });
  await user.newGame("Conversion Chess", "A person here");
  await user.tap("e2", "e4");
  await expect(user.button("Conversion Chess Learn the rules")).toBeInViewport({ ratio: 1 });
  await user.button("Learn this game").tap();
  await seesAll();
  const [toast, card] = [await page.locator("#toast").boundingBox(), await page.locator("#task").boundingBox()];
  expect(toast && card && card.y - toast.y - toast.height).toBeGreaterThanOrEqual(0);
  await user.tap("a2", "a3");
  await expect(page.locator("#task-remark")).toContainText("Not a3.");
  await seesAll();

  await user.button("Leave this task").tap();
  await page.setViewportSize({ width: 375, height: 553 });
  await user.button("Conversion Chess Learn the rules").tap();
  await seesAll();
});

test("a tap on the last rank asks what to promote to", async ({ user, page }) => {
  await user.load("FEN", "7k/P7/8/8/8/8/6p1/K7 w");
  await user.tap("a7", "a8");
  await user.button("Knight").tap();
  await user.sees("a8", "white knight");
  await user.tap("g2", "g1");
  await expect(user.button("Queen")).toBeVisible();
  await page.getByRole("dialog").tap();
  await expect(user.dialog).toBeHidden();
  await user.tap("g1");
  await user.button("Rook").tap();
  await user.sees("g1", "black rook");
});

test("a move's effect is shown at the first tap, and made at the second", async ({ user, page }) => {
  await user.load("PGN", "1. e4 d6 2. d4 c6 3. Bg5 Qa5+ *", "conversion");
  await user.button("Last move").tap();
  await expect(user.current).toHaveText("Qa5+");
  await user.tap("f1", "a6");
  await expect(user.headline).toHaveText("Tap a6 again to play");
  await expect(user.detail).toHaveText("This move converts the queen on a5.");
  await expect(page.locator(".considered .co-square")).toHaveCount(2);
  await user.tap("h3");
  await expect(user.headline).toHaveText("White to move");
  await user.tap("f1", "a6");
  await user.sees("a5", "black queen");
  await user.tap("a6");
  await user.sees("a5", "white queen");
});

test("a finger runs through the game on the graph, with the board in sight", async ({ user, page }) => {
  await user.load("PGN", "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 *");
  await page.getByLabel("Analysis", { exact: true }).tap();
  const graph = page.getByRole("slider");
  for (const part of [graph, page.locator("#board")]) await expect(part).toBeInViewport({ ratio: 1 });
  const { x = 0, y = 0, width = 0 } = (await graph.boundingBox()) ?? {};
  const finger = await page.context().newCDPSession(page);
  /** @type {(type: "touchStart" | "touchMove", ply: number) => Promise<unknown>} */
  const touch = (type, ply) =>
    finger.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x: x + (width * ply) / 8, y: y + 20 }] });
  await touch("touchStart", 1);
  await touch("touchMove", 3);
  await expect(user.current).toHaveText("Nf3");
  await touch("touchMove", 6);
  await finger.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await expect(user.current).toHaveText("a6");
  await expect(graph.getByText("3… a6")).toBeVisible();
});

test("a 1+0 game is won with premoves, and the board keeps its place", async ({ user, page }) => {
  await page.setViewportSize({ width: 375, height: 553 });
  await user.load("FEN", "8/8/8/7k/1R6/R7/8/K7 w");
  await user.newGame("This position", "The engine", "White", "1+0");
  const place = await page.locator("#board").boundingBox();
  const reply = await user.stallSearches();
  await user.tap("a3", "a5");
  for (const [index, squares] of ["b4 b6", "a5 a7", "b6 b8"].entries()) {
    await expect(user.moves).toHaveCount(2 * index + 1);
    await user.tap(...squares.split(" "));
    await expect(page.locator("#board .premove")).toHaveCount(2);
    for (const part of [page.locator("#clocks"), user.button("Resign")])
      await expect(part).toBeInViewport({ ratio: 1 });
    await reply();
  }
  await expect(user.moves).toHaveText(["Ra5+", /^K/, "Rb6+", /^K/, "Ra7+", /^K/, "Rb8#"]);
  await expect(page.getByLabel("White's clock")).toHaveText(/^(1:00|0:5[89])$/);
  await expect(page.getByRole("heading", { name: "You won" })).toBeInViewport({ ratio: 1 });
  await expect(user.button("Rematch")).toBeInViewport({ ratio: 1 });
  expect(await page.locator("#board").boundingBox()).toEqual(place);
});

test("a small phone keeps the board in view with the best line and the table's moves @serve", async ({
  user,
  page,
}) => {
  await page.setViewportSize({ width: 375, height: 553 });
  await user.load("FEN", "8/8/8/4k3/8/8/3K4/R7 w");
  await page.getByLabel("Analysis", { exact: true }).tap();
  const board = page.locator("#board");
  const rows = page.locator("#ending .move");
  await expect(rows.first()).toBeVisible();
  await page.evaluate(() => scrollTo(0, 0));
  for (const part of [board, page.locator("#lines li:has(.move)").first(), rows.first(), rows.nth(1)]) {
    await expect(part).toBeInViewport({ ratio: 0.99 });
  }
  await rows.first().tap();
  await expect(user.moves).toHaveCount(1);
  await expect(board).toBeInViewport({ ratio: 0.99 });
});

test("a dialog's main button and its error are on a small screen", async ({ user, page }) => {
  await page.setViewportSize({ width: 375, height: 553 });
  const buttons = { "New game": "Start", "Set up": "Analyse", Save: "Download PGN", Share: "Copy link" };
  for (const [opener, name] of Object.entries(buttons)) {
    await user.button(opener).tap();
    await expect(user.dialog.getByRole("button", { name, exact: true })).toBeInViewport({ ratio: 0.99 });
    await page.keyboard.press("Escape");
  }
  await user.button("New game").tap();
  await user.dialog.getByLabel("Increment").fill("5");
  await user.button("Start").click();
  for (const part of [user.dialog.getByRole("alert"), user.button("Start")]) {
    await expect(part).toBeInViewport({ ratio: 0.99 });
  }
  await page.keyboard.press("Escape");
  await user.tryLoading("FEN", "nonsense", "chess");
  for (const part of [user.dialog.getByRole("alert"), user.button("Load FEN")]) {
    await expect(part).toBeInViewport({ ratio: 0.99 });
  }
});

test("pieces slide when they move, but not when the board is flipped", async ({ user, page }) => {
  await page.emulateMedia({ reducedMotion: "no-preference" });
  const slides = await page.evaluateHandle(() => {
    const seen = { count: 0 };
    document.querySelector("#board .pieces")?.addEventListener("transitionrun", () => {
      seen.count += 1;
    });
    return seen;
  });
  await user.button("Flip the board").tap();
  await expect(page.getByRole("gridcell").first()).toHaveAttribute("data-square", "h1");
  await user.tap("g1", "f3");
  await expect.poll(() => slides.evaluate(({ count }) => count)).toBe(1);
});

test("a tap outside a dialog closes it, and does nothing else", async ({ user, page }) => {
  const { x = 0, y = 0 } = (await user.button("Examples").boundingBox()) ?? {};
  await user.button("Save").tap();
  await expect(user.dialog).toBeVisible();
  await page.touchscreen.tap(x + 5, y + 5);
  await expect(user.dialog).toBeHidden();
  await user.tap("g1", "f3");
  await user.sees("f3", "white knight");
});

for (const viewport of [
  { width: 667, height: 375 },
  { width: 844, height: 390 },
  { width: 740, height: 360 },
]) {
  test(`a phone of ${viewport.width}x${viewport.height} shows board, status and moves`, async ({ user, page }) => {
    await page.setViewportSize(viewport);
    await user.load("PGN", "1. e4 d6 2. d4 c6 3. Bg5 Qa5+ *", "conversion");
    await user.button("Last move").tap();
    await page.getByLabel("Analysis", { exact: true }).tap();
    await user.tap("f1", "a6", "a6");
    await expect(user.current).toHaveText("Ba6/Qa5+");
    const controls = ["Save", "Undo", "Previous move"].map((name) => user.button(name));
    const parts = ["#board", "#game-title", "#headline", "#detail", "#move-text", "#graph"].map((id) =>
      page.locator(id),
    );
    for (const part of [...parts, ...controls, user.current]) await expect(part).toBeInViewport({ ratio: 0.99 });
    const [title, status] = [await page.locator("#this-game").boundingBox(), await user.headline.boundingBox()];
    expect(title && status && status.y - title.y - title.height).toBeGreaterThanOrEqual(0);
    expect((await page.locator("#board").boundingBox())?.height).toBeGreaterThan(viewport.height - 20);
    expect((await page.locator("#moves").boundingBox())?.height).toBeGreaterThan(75);
    expect(await page.evaluate(() => [document.documentElement.scrollWidth, scrollY])).toEqual([viewport.width, 0]);
  });
}

for (const viewport of [
  { width: 375, height: 553 },
  { width: 320, height: 454 },
  { width: 553, height: 375 },
]) {
  test(`a screen of ${viewport.width}x${viewport.height} shows the board with the clocks`, async ({ user, page }) => {
    await page.setViewportSize(viewport);
    await user.load("PGN", "1. e4 d6 2. d4 c6 3. Bg5 Qa5+ *", "conversion");
    await page.keyboard.press("End");
    await expect(user.current).toHaveText("Qa5+");
    await user.newTimedGame("5", "0", "This position", "A person here");
    await user.tap("f1", "a6", "a6");
    await expect(user.detail).toContainText("converts the queen on a5. Check:");
    for (const id of ["#board", "#clocks"]) await expect(page.locator(id)).toBeInViewport({ ratio: 0.99 });
  });
}
