// Each game's own moves, made with the mouse.

import { expect } from "@playwright/test";
import { test } from "./user.js";

test("a king leaps once", async ({ user, page }) => {
  await page.getByLabel("Game", { exact: true }).selectOption("Shatranj with the leap");
  await user.sees("e1", "white king with its leap");
  await user.sees("f1", "white alfil");
  await expect(page.locator("#board .badge.leap")).toHaveCount(2);
  await user.click("e1");
  await expect(page.locator(".target")).toHaveCount(2);
  await user.click("f3");
  await user.sees("f3", "white king");
  await expect(user.detail).toHaveText("White's Kf3 spends the king's leap.");
  await expect(page.locator("#board .badge.leap")).toHaveCount(1);
});

test("a conversion is shown before and after it is made", async ({ user, page }) => {
  await user.load("PGN", "1. e4 d6 2. d4 c6 3. Bg5 Qa5+", "conversion");
  await user.button("Last move").click();
  await user.sees("e1", "white king, in check");
  await user.hold("f1", "a6");
  await expect(user.detail).toHaveText("This move converts the queen on a5.");
  await expect(page.locator(".considered .co-square")).toHaveCount(2);
  await expect(page.locator(".considered .co-square[data-square=g6]")).toBeVisible();
  await page.mouse.up();
  await user.sees("a5", "white queen");
  await expect(user.current).toHaveText("Ba6/Qa5+");
  await expect(page.locator("[data-mark=converted][data-square=a5]")).toBeVisible();
  await expect(page.locator("#board .figure.white use[href='#queen']")).toHaveCount(2);

  // From either side, the frame lies on its square and the badge in that square's top right quarter.
  for (const topLeft of ["h1", "a8"]) {
    await user.button("Flip the board").click();
    await expect(page.getByRole("gridcell").first()).toHaveAttribute("data-square", topLeft);
    const marks = [
      user.square("a5"),
      page.locator(".co-square[data-square=a5]"),
      page.locator("[data-mark=converted]"),
    ];
    const [square, frame, badge] = await Promise.all(marks.map((mark) => mark.boundingBox()));
    if (!square || !frame || !badge) throw new Error("a mark is missing");
    const quarterOf = (/** @type {typeof square} */ { x, y }) =>
      [x - square.x, y - square.y].map((n) => Math.floor((2 * n) / square.width));
    expect([quarterOf(frame), quarterOf(badge)]).toEqual([
      [0, 0],
      [1, 0],
    ]);
  }
});

test("a threat to convert the king is explained", async ({ user, page }) => {
  await user.load("FEN", "4k2N/8/8/8/8/8/8/K5N1 b", "conversion");
  await expect(user.detail).toHaveText("Check: the knight on g1 threatens to convert the king by going to e2.");
  await expect(page.locator(".threat .co-square[data-square=e8]")).toBeVisible();
});

test("a piece is overloaded, then restored", async ({ user, page }) => {
  await user.load("FEN", "k7/5n2/8/1N3r2/8/2n5/8/K5N1 w", "overload");
  await user.drag("g1", "f3");
  await user.sees("f5", "overloaded black rook");
  await expect(page.locator("#board .badge.overloaded")).toHaveCount(1);
  await user.drag("c3", "d5");
  await user.sees("f5", "black rook");
  await expect(user.detail).toHaveText("Black's Nd5 restores the rook on f5.");
  await expect(page.locator("#board .badge.overloaded")).toHaveCount(0);
});

test("two pieces are transported one at a time, across a reload", async ({ user, page }) => {
  await user.load("FEN", "4k3/8/8/4p3/8/8/8/3QK2R w K", "transchess");
  await expect(page.locator("#notice")).toContainText("reconstruction");
  await user.click("d1", "h5");
  await user.button("Cancel move").click();
  await user.sees("d1", "white queen");
  await user.click("d1", "h5");
  await expect(user.headline).toHaveText("Place the white rook from h1, then 1 more");
  await user.drag("h1", "d1");
  await expect(user.headline).toHaveText("Place the black pawn from e5");
  await page.reload();
  await user.sees("a1", "");
  await user.click("a1", "a3");
  await expect(user.current).toHaveText("Qh5/Rh1-d1/e5-a3+");
  expect(await user.saved("FEN")).toBe("4k3/8/8/7Q/8/p7/8/3RK3 b - - 1 1");
});

test("a promotion is picked, or called off", async ({ user, page }) => {
  await user.load("FEN", "7k/P6p/8/8/8/8/8/K7 w");
  await user.drag("a7", "a8");
  await expect(user.button("Queen")).toBeFocused();
  await page.keyboard.press("Escape");
  await user.sees("a7", "white pawn");
  await user.drag("a7", "a8");
  await user.button("Knight").click();
  await user.sees("a8", "white knight");
});
