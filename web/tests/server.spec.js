// The page when its server goes away, or is shared with other tabs.

import { once } from "node:events";
import { createServer } from "node:net";
import { expect } from "@playwright/test";
import { serve } from "./launch.js";
import { test, User } from "./user.js";

/** @import { Page } from "@playwright/test" */

/** @param {Page} page */
const warningOf = (page) => page.locator("#engine-warning");

test("a warning stands while the server is down, and then all goes on", { tag: "@serve" }, async ({ page }) => {
  let server = await serve();
  try {
    await page.clock.install();
    // The engine's first answers, and their end, are held back, so that the server is sure to stop in a search.
    let isHeld = true;
    const stopped = once(server.child, "exit");
    await page.routeWebSocket("**/api/search", (socket) => {
      const engine = socket.connectToServer();
      engine.onMessage((message) => isHeld || socket.send(message));
      engine.onClose(() => stopped.then(() => socket.close()));
    });
    const user = await new User(page).visit(server.url);
    await user.newGame("Chess", "The engine", "Black");
    await page.keyboard.press("l");
    await expect(user.headline).toHaveText("Dilaram is thinking…");
    await server.stop();

    await expect(user.headline).toHaveText("Waiting for Dilaram");
    await page.clock.fastForward(60_000);
    await page.keyboard.press("f");
    await expect(page.getByRole("gridcell").first()).toHaveAttribute("data-square", "a8");
    await expect(warningOf(page)).toContainText("Dilaram does not answer");
    await user.button("Save").click();
    await expect(user.dialog.getByRole("alert")).toContainText("Dilaram does not answer");
    await expect(user.button("Copy PGN")).toBeDisabled();

    isHeld = false;
    server = await serve(new URL(server.url).port);
    await expect(user.button("Copy PGN")).toBeEnabled();
    await expect(user.headline).toHaveText("Your move");
    await expect(page.locator("#lines strong")).toHaveCount(3);
    await expect(warningOf(page)).toBeHidden();
  } finally {
    await server.stop();
  }
});

test("a server that is suspended is noticed too", { tag: "@serve" }, async ({ page }) => {
  const { url, child, stop } = await serve();
  try {
    await new User(page).visit(url);
    child.kill("SIGSTOP");
    await expect(warningOf(page)).toContainText("Dilaram does not answer");
    child.kill("SIGCONT");
    await expect(warningOf(page)).toBeHidden();
  } finally {
    await stop();
  }
});

test("the engine's move is not lost if it cannot be shown at first", { tag: "@serve" }, async ({ user, page }) => {
  await user.newGame("Chess", "The engine", "White");
  let views = 0;
  await page.route("**/api/view", (route) => (++views === 2 ? route.abort() : route.continue()));
  await user.click("e2", "e4");
  await expect(user.moves).toHaveCount(2);
  expect(views).toBe(3);
});

test("searches hold up no move, stop with their sockets, and wait for a free engine", { tag: "@serve" }, async ({
  user,
  page,
}) => {
  // As many endless searches as the server allows, and more than a browser's six connections.
  const searches = await page.evaluateHandle(async () => {
    const { search } = await import(`${location.origin}/js/api.js`);
    const line = { variant: "chess", fen: "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w", turns: [] };
    const all = new AbortController();
    const start = () =>
      new Promise((onReport) => {
        search(line, { kind: "analysis", lines: 1, endless: true }, all.signal, onReport).catch(() => {});
      });
    await Promise.all(Array.from({ length: 16 }, start));
    return all;
  });
  await user.click("e2", "e3");
  await user.sees("e3", "white pawn");
  await page.keyboard.press("l");
  await expect(warningOf(page)).toContainText("16 searches are running");
  await searches.evaluate((all) => all.abort());
  await expect(page.locator("#lines strong")).toHaveCount(3);
  await expect(warningOf(page)).toBeHidden();
});

test("a board on another port says where the stored games are", { tag: "@serve" }, async ({ page }) => {
  // If something else has the port already, that does as well.
  const blocker = createServer().listen(8642, "127.0.0.1");
  await once(blocker, "listening").catch(() => {});
  const { url, stop } = await serve(null);
  try {
    expect(url).toMatch(/:86(4[3-9]|5[0-2])$/);
    await new User(page).visit(url);
    await expect(page.locator("#address-warning")).toContainText(
      "your earlier games are still at http://127.0.0.1:8642",
    );
  } finally {
    blocker.close();
    await stop();
  }
});
