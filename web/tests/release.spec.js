// What users stored with a release opens whole, and an export carries it all to another browser.
// The file holds what the page of 6ea1fef stored in Chromium, its links, and what it showed of each.

import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { test, User } from "./user.js";

/** @typedef {{ headline: string, fen: string, pgn: string }} Shown */

/**
 * @type {Record<"localStorage" | "sessionStorage", Record<string, string>> & {
 *   games: (Shown & { listed: string })[],
 *   links: (Shown & { kind: string, fragment: string, topLeft: string })[],
 * }}
 */
const STORED = JSON.parse(readFileSync(new URL("stored-6ea1fef.json", import.meta.url), "utf8"));

/**
 * @param {User} user
 * @param {Shown} shown
 */
async function shows(user, { headline, fen, pgn }) {
  await expect(user.dialog).toBeHidden();
  await expect(user.headline).toHaveText(headline);
  expect([await user.saved("FEN"), await user.saved("PGN")]).toEqual([fen, pgn]);
}

/**
 * @param {User} user
 * @param {string} address
 */
async function restoreStorage(user, address) {
  await user.page.goto(`${address}/icon.svg`);
  await user.page.evaluate((contents) => {
    for (const name of /** @type {const} */ (["localStorage", "sessionStorage"])) {
      window[name].clear();
      Object.assign(window[name], contents[name]);
    }
  }, STORED);
  await user.visit(address);
}

/** @param {User} user */
async function opensEveryGame(user) {
  const { page } = user;
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  for (const game of STORED.games) {
    await user.button("Load").click();
    await user.recent.filter({ hasText: game.listed }).click();
    await shows(user, game);
    if (game.pgn.includes("TimeControl")) await expect(page.getByLabel("White's clock")).toHaveText(/^29:\d\d$/);
    if (game.listed === "Abu Naim") await expect(page.locator("#task-remark")).toContainText("Nh5+ is right");
    if (game.listed === "Chaturanga") await expect(page.getByLabel("Link for your friend")).toHaveValue(/#v1/);
  }
  await page.getByRole("button", { name: /^Better move: 3….Nf6/ }).click();
  await expect(page.locator("#task-remark")).toContainText("Better was 3…");
}

test("the storage of 6ea1fef opens whole", { tag: "@firefox" }, async ({ user, page, address }) => {
  await restoreStorage(user, address);
  await expect(page.locator("#review-text")).toContainText("1 blunder");
  await opensEveryGame(user);
});

test("each kind of link of 6ea1fef opens whole", { tag: "@firefox" }, async ({ user, page, address }) => {
  expect(STORED.links.map(({ kind }) => kind)).toEqual(["game", "position", "move", "resignation"]);
  for (const link of STORED.links) {
    await page.goto(`${address}/icon.svg`);
    await user.visit(`${address}/#${link.fragment}`);
    await shows(user, link);
    await expect(page.getByRole("gridcell").first()).toHaveAttribute("data-square", link.topLeft);
  }
});

test("an export of everything is read back in another browser", async ({ user, page, browser, address }) => {
  await restoreStorage(user, address);
  await user.button("Save").click();
  const download = page.waitForEvent("download");
  await user.button("Export everything").click();
  const file = readFileSync(await (await download).path());

  const other = await new User(await browser.newPage()).visit(address);
  const note = other.page.locator("#load-note");
  await other.page.getByLabel("Analysis", { exact: true }).uncheck();
  await other.type("a3");
  await other.button("Load").click();
  await other.chooseFile("export.json", file.subarray(0, 2000));
  await expect(other.dialog.getByRole("alert")).toContainText("damaged or cut short");
  await other.chooseFile("export.json", Buffer.from(String(file).replaceAll('"turn":"d7d6"', '"turn":"d7d1"')));
  await expect(note).toHaveText("Games in the export: 5 imported, 1 unreadable.");
  await other.chooseFile("export.json", file);
  await expect(note).toHaveText("Games in the export: 1 imported, 5 here already.");
  await other.visit(address);
  await opensEveryGame(other);
  await other.button("Load").click();
  await expect(other.recent.filter({ hasText: "Shatranj · 1 ply" })).toHaveCount(1);
  await other.page.close();
});
