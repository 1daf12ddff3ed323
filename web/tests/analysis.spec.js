// The analysis board: best lines, the graph and variations.

import { expect } from "@playwright/test";
import { test } from "./user.js";

test("analysis shows lines, arrows, the bar and the graph", { tag: "@firefox" }, async ({ user, page }) => {
  await user.load("PGN", "1. f3 e5 2. g4");
  await page.keyboard.press("End");
  await page.keyboard.press("l");
  await expect(page.locator("#score")).toHaveText("#−1");
  await expect(page.locator("#bar")).toHaveCSS("--share", "0");
  await expect(page.locator("#lines strong")).toHaveCount(3);
  await expect(page.locator(".arrow.advice")).toHaveCount(3);
  await expect(page.locator("#graph")).toHaveAttribute("aria-label", /4 of 4 positions/);
  await page.locator("#lines .move").first().click();
  await expect(user.headline).toHaveText("Black mates");
  await page.locator("#graph").click({ position: { x: 1, y: 30 } });
  await user.sees("f2", "white pawn");
});

test("variations are made, walked, promoted and deleted", async ({ user, page }) => {
  await user.load("PGN", "1. e4 e5 2. Nf3");
  await page.keyboard.press("ArrowRight");
  await user.sees("e4", "white pawn");
  await user.type("c5", "c3");
  await page.keyboard.press("ArrowUp");
  await expect(user.current).toHaveText("e5");
  await page.keyboard.press("ArrowDown");
  await expect(user.current).toHaveText("1…c5");
  await user.button("Make main line").click();
  await expect(user.current).toHaveText("c5");
  expect(await user.saved("PGN")).toContain("1. e4 c5 (1... e5 2. Nf3) 2. c3 *");
  await user.button("Delete from here").click();
  await expect(user.moves).toHaveText(["e4", "e5", "Nf3"]);
});

test("an example game is one click away", async ({ user, page }) => {
  await user.button("Examples").click();
  await page.getByRole("button", { name: "Fahys – Castelli" }).click();
  await user.moves.filter({ hasText: "Kh1" }).click();
  await user.sees("h4", "overloaded black queen");
});

test("the result and the comments come back after a new main line or a deletion", async ({ user, page }) => {
  await user.load("PGN", "1. e4 e5 (1... c5) 2. Nf3 {Good} Nc6! 1-0");
  const whole = await user.saved("PGN");
  const promote = async (/** @type {string} */ move) => {
    await user.moves.filter({ hasText: move }).click();
    await user.button("Make main line").click();
    await expect(user.current).toHaveText(move);
  };
  await promote("c5");
  await expect(page.locator(".result")).toBeHidden();
  await page.reload();
  await promote("e5");
  expect(await user.saved("PGN")).toBe(whole);

  await user.moves.filter({ hasText: "Nf3" }).click();
  await user.button("Delete from here").click();
  await promote("c5");
  await user.button("Undo").click();
  await expect(user.current).toHaveText("1…c5");
  await page.keyboard.press("Control+z");
  await expect(user.current).toHaveText("Nf3");
  expect(await user.saved("PGN")).toBe(whole);
});

test("what was deleted outlasts later moves and a reload", async ({ user, page }) => {
  await user.load("PGN", "1. e4 e5 2. Nf3 {Good} *");
  await user.moves.last().click();
  await user.button("Delete from here").click();
  await user.type("f4");
  await user.button("Undo").click();
  await expect(user.moves).toHaveText(["e4", "e5", "Nf3", "2.f4"]);
  await user.button("Delete from here").click();
  await expect(user.moves).toHaveText(["e4", "e5", "f4"]);
  await page.reload();
  await user.button("Load").click();
  await user.recent.filter({ hasText: "4 plies" }).click();
  await expect(page.locator(".comment")).toHaveText("Good");
});

for (const result of ["1-0", "*"]) {
  test(`a best line after the end of a game with the result ${result} is a variation`, async ({ user, page }) => {
    await user.load("PGN", `1. f3 e5 2. g4 ${result}`);
    await page.keyboard.press("End");
    await page.keyboard.press("l");
    await page.locator("#lines .move", { hasText: "Qh4#" }).first().click();
    await expect(user.headline).toHaveText("Black mates");
    expect(await user.saved("PGN")).toContain(`1. f3 e5 2. g4 (2. g4 Qh4#) ${result}`);
  });
}

test("Go deeper keeps the lines until it has deeper ones", { tag: "@serve" }, async ({ user, page }) => {
  /** @type {((depth: number, isOver: boolean) => void)[]} */
  const reporters = [];
  await page.routeWebSocket("**/api/search", (socket) => {
    const [turns, marks] = [[{ turn: "e2e3", san: "e3" }], { rectangles: "", arrows: "", badges: "" }];
    reporters.push((depth, isOver) => {
      const line = { score: { text: `+${depth}.00`, share: 0.5 }, depth, turns, marks };
      socket.send(JSON.stringify({ lines: [line], nodesPerSecond: depth, best: null, isOver }));
    });
  });
  await page.reload();
  await user.sees("e2", "white pawn");
  await page.keyboard.press("l");
  await expect.poll(() => reporters.length).toBe(1);
  reporters[0]?.(20, true);
  await user.button("Go deeper").click();
  await expect.poll(() => reporters.length).toBe(2);
  reporters[1]?.(3, false);
  await expect(page.locator("#progress")).toHaveText("Depth 20 · 3 n/s");
  await expect(page.locator("#lines strong")).toHaveText("+20.00");
  reporters[1]?.(21, false);
  await expect(page.locator("#lines strong")).toHaveText("+21.00");
});

test("no label under the moves is broken across lines", async ({ user, page }) => {
  await user.load("PGN", "1. e4 e5 2. Nf3 *");
  const buttons = page.locator("#actions").getByRole("button");
  await expect(buttons).toHaveText(["Make main line", "Delete from here", "Undo", "Review", "Solve"]);
  const lineCounts = await buttons.evaluateAll((all) =>
    all.map((button) => {
      const range = new Range();
      range.selectNodeContents(button);
      return range.getClientRects().length;
    }),
  );
  expect(lineCounts).toEqual([1, 1, 1, 1, 1]);
});
