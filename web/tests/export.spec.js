// An export carries everything that the page stores, so a new kind of stored thing must join it.

import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { test, User } from "./user.js";

const CHAPTERS = ["One", "Two"].map((name) => `[Event "Study: ${name}"]\n1. e3 {[%cal Ge7e6]} *\n\n`).join("");
const PROBLEMS = ["R7", "1R6"].map((rank) => `7k/8/6K1/8/8/8/8/${rank} w - - variant chess; dm 1;`);
/** These only say what a new tab opens with. */
const NOT_EXPORTED = /^dilaram\.v1\.(game|collection)$/;

/**
 * All of the local storage but the games, which get new keys.
 * @param {User} user
 */
async function storedBy({ page }) {
  const entries = await page.evaluate(() => Object.entries(localStorage));
  const others = entries.filter(([key]) => !NOT_EXPORTED.test(key) && !key.includes(".recent."));
  return Object.fromEntries(others.map(([key, value]) => [key, JSON.parse(value)]));
}

/**
 * @param {User} user
 * @param {string} name
 * @param {string} text
 * @param {RegExp} item
 */
async function openFrom(user, name, text, item) {
  await user.button("Load").click();
  await user.chooseFile(name, Buffer.from(text));
  await user.recent.filter({ hasText: item }).click();
  await expect(user.dialog).toBeHidden();
}

test("settings, a study's notes, collections and ticks all move to another browser", async ({
  user,
  page,
  browser,
}) => {
  await user.button("Light or dark").click();
  await user.button("Sound").click();
  await user.newTimedGame("7", "4", "Chess", "A person here");
  await openFrom(user, "mates.epd", PROBLEMS.join("\n"), /^1\./);
  await user.click("a1", "a8");
  await expect(page.locator("#collection p")).toHaveText("1 of 2 solved");
  await openFrom(user, "study.pgn", CHAPTERS, /^2\./);
  await user.moves.click();
  await user.button("Annotate").click();
  await page.getByLabel("Comment on 1. e3").fill("Mine }\n\n<b>");
  const pgn = await user.saved("PGN");
  await user.button("Save").click();
  const [file] = await Promise.all([page.waitForEvent("download"), user.button("Export everything").click()]);

  const other = await new User(await browser.newPage()).visit(page.url());
  await other.button("Load").click();
  await other.chooseFile("export.json", readFileSync(await file.path()));
  await expect(other.page.locator("#load-note")).toContainText("Collections: 2 imported");
  const own = await storedBy(user);
  expect(Object.keys(own["dilaram.v1.preferences"])).toEqual(expect.arrayContaining(["theme", "sound", "newGame"]));
  expect(await storedBy(other)).toMatchObject(own);

  await other.visit(page.url());
  await other.button("Load").click();
  await other.page.getByRole("button", { name: /^study\.pgn/ }).click();
  await other.page.locator("#collection").getByRole("button", { name: /^2\./ }).click();
  await expect(other.page.locator(".comment")).toHaveText("Mine }\n\n<b>");
  await expect(other.page.locator("#shapes .drawn")).toHaveCount(1);
  expect(await other.saved("PGN")).toBe(pgn);
  await other.page.close();
});
