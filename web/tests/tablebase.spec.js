// Endgame tables, which the server builds in its cache and the site in a worker.

import { expect } from "@playwright/test";
import { holdJobs } from "./engines.js";
import { test } from "./user.js";

const DIAMOND = "8/8/8/3k4/8/1KQ5/8/q7 w";

test("analysis gives each move's result in a small ending", async ({ user, page }) => {
  const card = page.getByRole("region", { name: "Endgame table" });
  await user.load("FEN", DIAMOND, "shatranj");
  await expect(card).toBeHidden();
  await page.keyboard.press("l");
  await expect(card.getByRole("status")).toHaveText("White wins in 20 (39 plies)", { timeout: 90_000 });
  await expect(page.locator("#score")).toHaveText("#20");
  await expect(page.locator("#progress")).toHaveText("From the table");
  await expect(card.getByRole("button").first()).toHaveText("Kb4 wins in 20 (39 plies)");
  await expect(card.getByRole("button", { name: " draws" })).toHaveCount(4);
  await expect(card.getByRole("button").last()).toHaveText("Qd4 loses in 1 (2 plies)");

  await card.getByRole("button").first().focus();
  await page.keyboard.press("Enter");
  await expect(card.getByRole("status")).toHaveText("Black loses in 19 (38 plies)");
  await page.keyboard.press("Enter");
  await expect(card.getByRole("status")).toHaveText("White wins in 19 (37 plies)");
  await user.newGame("Shatranj", "None: analyse");
  await expect(card).toBeHidden();
});

test("the engine plays an ending from the table at full strength", async ({ user, page }) => {
  await user.load("FEN", DIAMOND, "shatranj");
  await user.button("New game").click();
  for (const option of ["This position", "The engine", "Black"])
    await user.dialog.getByLabel(option, { exact: true }).check();
  await user.dialog.getByLabel("Level").fill("20");
  await user.start();
  await expect(user.moves).toHaveText(["Kb4"], { timeout: 90_000 });
  await user.button("Analyse").click();
  await expect(page.locator("#ending").getByRole("status")).toHaveText("Black loses in 19 (38 plies)");
});

test.describe("the site", { tag: "@site" }, () => {
  test("moves and analyses while a table is built, and keeps the table", { tag: "@firefox" }, async ({
    user,
    page,
  }) => {
    const status = page.locator("#ending").getByRole("status");
    const release = await holdJobs(page, "/build-slice/");
    await user.load("FEN", DIAMOND, "shatranj");
    await page.keyboard.press("l");
    await expect(status).toContainText("Building the table");
    await user.type("Kb4");
    await expect(page.locator("#lines strong")).toHaveCount(3);
    await expect(status).toContainText("Building the table");
    await release();
    await expect(status).toHaveText("Black loses in 19 (38 plies)", { timeout: 90_000 });

    await page.keyboard.press("l");
    await expect(status).toBeHidden();
    await user.visit(page.url());
    await holdJobs(page, "/build-slice/");
    await page.keyboard.press("l");
    await expect(status).toHaveText("Black loses in 19 (38 plies)");
  });

  test("builds a damaged table again, under rule settings too, and leaves a large one alone", async ({
    user,
    page,
  }) => {
    const status = page.locator("#ending").getByRole("status");
    await user.load("FEN", '8/8/8/8/8/1k6/8/K6R w - - variant "shatranj:baring=none";');
    await page.keyboard.press("l");
    await expect(status).toContainText("White wins in");
    const result = await status.innerText();
    const damaged = await page.evaluate(async () => {
      const cache = await caches.open((await caches.keys())[0] ?? "");
      const tables = (await cache.keys()).filter(({ url }) => url.includes("/tables/"));
      for (const table of tables) {
        const bytes = await (await cache.match(table))?.blob();
        await cache.put(table, new Response(bytes?.slice(0, -9)));
      }
      return tables.length;
    });
    expect(damaged).toBeGreaterThan(0);
    await user.visit(page.url());
    await expect(status).toHaveText(result);

    await user.load("FEN", "8/1p6/8/8/4k3/8/1P6/4K3 w", "chess");
    await expect(page.locator("#lines strong")).toHaveCount(3);
    await expect(page.locator("#ending")).toBeHidden();
  });
});
