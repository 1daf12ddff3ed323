// What only the static site does: it fetches little, works offline, updates itself and searches in workers.

import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, renameSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect } from "@playwright/test";
import { modulesOf, searchInWorker, searchNatively, starts } from "./engines.js";
import { hostSite, scratchFolder } from "./launch.js";
import { test as base, User } from "./user.js";

/** @import { Page } from "@playwright/test" */
/** @typedef {Awaited<ReturnType<typeof hostSite>>} Site */

/** @type {import("@playwright/test").Fixtures<{ site: Site }>} */
const fixtures = {
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads what a fixture needs from this pattern.
  site: async ({}, use) => {
    const site = await hostSite();
    await use(site);
    await site.stop();
  },
};
const test = base.extend(fixtures);

/** @param {Site} site */
const releaseOf = ({ folder }) => readdirSync(folder).find((name) => /^r\d+$/.test(name)) ?? "";
/** @param {Site} site */
const networksSent = ({ sent }) => sent.flatMap((path) => path.match(/networks\/([\w-]+)/)?.[1] ?? []);
/** @param {Page} page */
const warningOf = (page) => page.locator("#network-warning");
/** @param {Page} page */
const untilKept = (page) => expect.poll(() => page.evaluate(() => !!navigator.serviceWorker.controller)).toBe(true);

/**
 * @param {User} user
 * @param {string} game
 */
async function playAMove(user, game) {
  await user.newGame(game, "The engine", "White");
  await user.click("e2", "e3");
  await expect(user.moves).toHaveCount(2);
}

/**
 * Makes the site a later release, which has another title and none of the earlier one's paths.
 * @param {Site} site
 */
function publishAnother(site) {
  const release = releaseOf(site);
  renameSync(join(site.folder, release), join(site.folder, "r1"));
  for (const name of ["index.html", "r1/index.html", "service-worker.js"]) {
    const path = join(site.folder, name);
    writeFileSync(path, readFileSync(path, "utf8").replaceAll(release, "r1").replace("<html", "<html data-later"));
  }
}

/**
 * Cuts a file short, and returns what mends it. Its date stays, so the host answers that it has not changed.
 * @param {string} path
 */
function damage(path) {
  const whole = readFileSync(path);
  const { atime, mtime } = statSync(path);
  /** @param {Uint8Array} bytes */
  function replaceWith(bytes) {
    writeFileSync(path, bytes);
    utimesSync(path, atime, mtime);
  }
  replaceWith(whole.subarray(0, whole.length / 2));
  return () => replaceWith(whole);
}

test.describe("the site", { tag: "@site" }, () => {
  test("sends at most 1.7 MB before the first move, and only the network that is needed", async ({ page, site }) => {
    const user = await new User(page).visit(site.url);
    await untilKept(page);
    await playAMove(user, "Shatranj");
    expect(networksSent(site)).toEqual(["shatranj"]);
    const bytes = site.sent.reduce((sum, path) => sum + statSync(join(site.folder, path)).size, 0);
    test.info().annotations.push({ type: "bytes", description: String(bytes) });
    expect(site.sent).toContain(`${releaseOf(site)}/engine.wasm.gzip`);
    expect(bytes).toBeLessThanOrEqual(1_700_000);
    await playAMove(user, "Conversion Chess");
    expect(networksSent(site)).toEqual(["shatranj", "conversion"]);
  });

  test("works offline after one visit, even in a game that is new", { tag: "@firefox" }, async ({ page, site }) => {
    const user = await new User(page).visit(site.url);
    await playAMove(user, "Shatranj");
    await untilKept(page);
    await site.stop();

    await user.visit(`${site.url}/?from=somewhere`);
    await user.click("a2", "a3");
    await expect(user.moves).toHaveCount(4);
    await expect(warningOf(page)).toBeHidden();
    await user.newGame("Shatranj", "None: analyse");
    await user.button("Opening explorer").click();
    await expect(page.locator("#explorer .move").first()).toBeVisible();
    await user.newGame("Conversion Chess", "None: analyse");
    await expect(page.locator("#explorer")).toContainText("The built-in book could not be fetched.");
    await playAMove(user, "Conversion Chess");
    await expect(warningOf(page)).toContainText("network for conversion has not arrived");
    await user.newGame("Chess", "A person here");
    await expect(warningOf(page)).toBeHidden();
    await playAMove(user, "Conversion Chess");
    await expect(warningOf(page)).toBeVisible();
    await site.restart();
    await expect(warningOf(page)).toBeHidden();
  });

  test("shows a later release at once, and keeps an open tab and its games whole", async ({ page, site }) => {
    const earlier = await new User(page).visit(site.url);
    await playAMove(earlier, "Shatranj");
    const game = await earlier.saved("PGN");
    await untilKept(page);
    await page.reload();
    await earlier.sees("e3", "white pawn");
    publishAnother(site);

    const later = await earlier.newTab();
    await expect(later.page.locator("html")).toHaveAttribute("data-later");
    expect(await later.saved("PGN")).toBe(game);
    const isWaiting = async () => !!(await navigator.serviceWorker.getRegistration())?.waiting;
    await expect.poll(() => later.page.evaluate(isWaiting)).toBe(true);
    await later.page.close();

    // This starts a worker and loads a network, from a release that the host no longer has.
    await earlier.click("a2", "a3");
    await expect(earlier.moves).toHaveCount(4);
    await expect(warningOf(page)).toBeHidden();

    await page.goto(new URL(site.url).origin);
    await expect.poll(() => page.evaluate(() => caches.keys())).toEqual([`${site.url}/r1/`]);
    await site.stop();
    await earlier.visit(`${site.url}/`);
    await expect(page.locator("html")).toHaveAttribute("data-later");
    await earlier.click("h2", "h3");
    await expect(earlier.moves).toHaveCount(6);
    await expect(warningOf(page)).toBeHidden();
  });

  test("keeps no damaged file", async ({ page, site }) => {
    const [engine, network] = ["engine.wasm", "networks/shatranj.nnue"].map((name) =>
      damage(join(site.folder, releaseOf(site), `${name}.gzip`)),
    );
    await page.goto(site.url);
    await expect(page.locator("#loading")).toContainText("The engine did not start");
    engine?.();
    const user = await new User(page).visit(site.url);
    await playAMove(user, "Shatranj");
    await expect(warningOf(page)).toBeVisible();
    network?.();
    await expect(warningOf(page)).toBeHidden();
  });

  test("keeps no damaged page", async ({ page, site }) => {
    const user = await new User(page).visit(site.url);
    await untilKept(page);
    const mend = damage(join(site.folder, "index.html"));
    const browser = await page.context().newCDPSession(page);
    await browser.send("Network.clearBrowserCache");
    expect(await (await page.reload())?.text()).not.toContain("</html>");
    mend();
    expect(await (await page.reload())?.text()).toContain("</html>");
    await playAMove(user, "Shatranj");
  });

  test("searches as the binary does", { tag: "@firefox" }, async ({ user }) => {
    const lines = await starts(user.page);
    expect(lines.length).toBeGreaterThanOrEqual(7);
    for (const line of lines) {
      const [{ move, nodes }, inWorker] = await Promise.all([
        searchNatively(line, 8),
        searchInWorker(user.page, line, 8),
      ]);
      expect(nodes).toBeGreaterThan(1000);
      expect(inWorker, line.variant).toMatchObject({ move, nodes });
    }
  });

  test("makes moves while every worker searches, and stops them", { tag: "@firefox" }, async ({ user, page }) => {
    const [line] = await starts(page);
    const searches = await (await modulesOf(page)).evaluateHandle(async ({ search }, line) => {
      const all = new AbortController();
      const goal = { kind: "analysis", lines: 1, endless: true };
      const start = () => new Promise((onReport) => search(line, goal, all.signal, onReport).catch(() => {}));
      await Promise.all(Array.from({ length: 4 }, start));
      return all;
    }, line);
    await page.keyboard.press("l");
    await user.click("e2", "e3");
    await user.sees("e3", "white pawn");
    await expect(page.locator("#progress")).toHaveText("Thinking…");
    await searches.evaluate((all) => all.abort());
    await expect(page.locator("#lines strong")).toHaveCount(3);
  });

  test("does not make the same mistakes at every visit", async ({ user, page }) => {
    const games = [];
    for (const _visit of [1, 2]) {
      const [line] = await starts(page);
      const play = await (await modulesOf(page)).evaluate(async ({ search }, line) => {
        const move = async () => (await search(line, { kind: "play", level: 0 }, new AbortController().signal)).best;
        const moves = [];
        while (moves.length < 12) moves.push(await move());
        return moves;
      }, line);
      games.push(play);
      await user.visit(page.url());
    }
    expect(games[0]).not.toEqual(games[1]);
  });

  test("is not written over another", () => {
    const folder = scratchFolder();
    writeFileSync(join(folder, "index.html"), "Mine");
    const { status, stderr } = spawnSync(fileURLToPath(new URL("../site", import.meta.url)), [folder]);
    expect([status, String(stderr)]).toEqual([1, expect.stringContaining("index.html belongs to something else")]);
    expect(readdirSync(folder)).toEqual(["index.html"]);
    expect(readFileSync(join(folder, "index.html"), "utf8")).toBe("Mine");
  });
});
