// Moves that are made while the engine thinks.

import { expect } from "@playwright/test";
import { test } from "./user.js";

/**
 * White puts the queen where the engine is sure to take it, and the engine is kept thinking.
 * @param {import("./user.js").User} user
 */
async function offerQueen(user) {
  await user.load("FEN", "4k3/P5pp/4p3/8/4P3/8/6PP/3QK3 w");
  await user.button("New game").click();
  await user.dialog.getByLabel("This position").check();
  await user.dialog.getByLabel("Level").fill("20");
  await user.start();
  const reply = await user.stallSearches();
  await user.type("Qd5");
  return reply;
}

test("a recapture is premoved, in place of an earlier premove", { tag: "@firefox" }, async ({ user }) => {
  const reply = await offerQueen(user);
  await user.drag("g2", "g4");
  await user.sees("g4", "premove");
  await user.click("e4", "d5");
  await user.sees("d5", "white queen, premove");
  await user.sees("g4", "");
  await reply();
  await expect(user.moves).toHaveText(["Qd5", "exd5", "exd5"]);
});

/** @type {Record<string, (user: import("./user.js").User) => Promise<unknown>>} */
const LAPSES = {
  "the reply makes it illegal": (user) => user.click("d5", "d1"),
  "an empty square is pressed": (user) => user.click("a3"),
  "Escape is pressed": ({ page }) => page.keyboard.press("Escape"),
};
for (const [cause, act] of Object.entries(LAPSES)) {
  test(`a premove is not played if ${cause}`, async ({ user, page }) => {
    const reply = await offerQueen(user);
    await user.click("h2", "h4");
    await user.sees("h4", "premove");
    await act(user);
    await reply();
    await expect(user.headline).toHaveText("Your move");
    await expect(page.locator("#board .premove")).toHaveCount(0);
    await user.type("g3");
    await expect(user.moves).toHaveText(["Qd5", "exd5", "g3"]);
  });
}

test("a premove is typed, or promotes to a queen", { tag: "@firefox" }, async ({ user, page }) => {
  const reply = await offerQueen(user);
  await page.keyboard.type("mexd5\n");
  await expect(user.detail).toContainText("Premove exd5");
  await reply();
  await expect(user.moves).toHaveCount(3);
  await user.click("a7", "a8");
  await user.sees("a8", "premove");
  await reply();
  await user.sees("a8", "white queen");
});

test("a piece stays in hand while the engine replies", { tag: "@firefox" }, async ({ user, page }) => {
  const reply = await offerQueen(user);
  await user.hold("h2", "h4");
  await reply();
  await expect(user.headline).toHaveText("Your move");
  await page.mouse.up();
  await expect(user.moves).toHaveText(["Qd5", "exd5", "h4"]);
});
