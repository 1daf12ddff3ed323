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
