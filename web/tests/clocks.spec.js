import { expect } from "@playwright/test";
import { test } from "./user.js";

/**
 * @param {import("./user.js").User} user
 * @param {string} minutes
 * @param {string[]} options
 */
async function begin(user, minutes, ...options) {
  await user.button("New game").click();
  for (const option of options) await user.dialog.getByLabel(option, { exact: true }).check();
  await user.dialog.getByLabel("Minutes").fill(minutes);
  await user.dialog.getByLabel("Increment").fill("120");
  await user.button("Start").click();
  await expect(user.dialog).toBeHidden();
}

test("clocks run, gain their increment, outlast a reload, and flag", async ({ user, page }) => {
  const [white, black] = [page.getByLabel("White's clock"), page.getByLabel("Black's clock")];
  await page.clock.install();
  await page.reload();
  await user.load("FEN", "7k/8/8/8/8/8/5PPP/KQ6 w");
  await begin(user, "10", "This position", "A person here");
  await page.clock.fastForward("05:00");
  await user.type("Qb2");
  await expect(white).toHaveText("10:00");
  await page.clock.fastForward("04:00");
  await user.type("Kg8");
  await expect(black).toHaveText(/^7:\d\d$/);
  await page.clock.fastForward("03:00");
  await expect(white).toHaveText(/^6:\d\d$/);
  await page.reload();
  await expect(white).toHaveText(/^6:\d\d$/);
  await user.button("Analyse").click();
  await expect(white).toBeHidden();
  await page.clock.fastForward("30:00");
  await user.button("Resume game").click();
  await expect(white).toHaveText(/^6:\d\d$/);
  await page.clock.fastForward("07:00");
  await expect(user.headline).toHaveText("Draw: White's time is up against a lone king");

  await user.button("Take back").click();
  await user.type("Qb3");
  await page.clock.fastForward("08:00");
  await expect(user.headline).toHaveText("Black loses on time");
  await expect(black).toHaveText("0:00.0");
  const pgn = await user.saved("PGN");
  expect(pgn).toContain('[Result "1-0"]');
  expect(pgn).toContain('[TimeControl "600+120"]');
  expect(pgn).toContain("1. Qb2+ {[%clk 0:10:00.0]}");
});

test("the engine plays on its clock, which taking back restores", async ({ user, page }) => {
  await user.button("New game").click();
  await user.dialog.getByLabel("Increment").fill("5");
  await user.button("Start").click();
  await expect(user.dialog.getByRole("alert")).toContainText("An increment needs a clock");
  await page.keyboard.press("Escape");
  await begin(user, "1", "Chess", "The engine", "White");
  await user.click("e2", "e4");
  await expect(page.getByLabel("Black's clock")).toHaveText(/^2:\d\d$/);
  await user.button("Take back").click();
  await expect(page.getByRole("timer")).toHaveText(["1:00", "1:00"]);
});
