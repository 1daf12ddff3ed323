// Problems with a composer's stipulation: playing through them, their solutions, and the Solve dialog.

import { expect } from "@playwright/test";
import { test, User } from "./user.js";

const HELPMATE = 'k1nN4/8/4N3/8/1K1b4/8/8/8 b - - variant shatranj; stipulation "h#2"; id "Helper";';

/**
 * @param {User} user
 * @param {string} move
 * @param {string | RegExp} remark
 */
async function attempt({ page, dialog }, move, remark) {
  await expect(dialog).toHaveCount(0);
  await page.getByLabel("Type a move").fill(move);
  await page.keyboard.press("Enter");
  await expect(page.locator("#task-remark")).toHaveText(remark);
  await page.keyboard.press("Escape");
}

test("a helpmate is played for both sides, over a reload and from a link", { tag: "@firefox" }, async ({
  user,
  page,
}) => {
  await user.load("FEN", HELPMATE);
  await expect(page.locator("#task-text")).toContainText("h#2: Black begins, and both sides help White to give mate");
  await attempt(user, "Kb8", "Kb8 does not solve it.");
  await user.button("Try again").click();
  await attempt(user, "Nd6", "Nd6 is right. Go on with White.");
  await user.button("Share").click();
  await expect(user.dialog.getByLabel("Link", { exact: true })).toHaveValue(/#v1/);
  const link = await user.dialog.getByLabel("Link", { exact: true }).inputValue();
  await user.visit(page.url());
  await attempt(user, "Nc6", "Nc6 is right. Go on with Black.");
  await attempt(user, "Nb7", "Nb7 is right. Go on with White.");
  await attempt(user, "Nc7", "Solved. Nc7# is right.");

  const friend = await new User(await page.context().newPage()).visit(link);
  await expect(friend.moves).toHaveCount(0);
  await friend.button("Show solutions").click();
  await expect(friend.moves).toHaveText(["Nd6", "Nc6", "Nb7", "Nc7#"]);
  await expect(friend.page.locator("#task-remark")).toHaveText("Sound. h#2: 1 solution.");
});

test("in a series one side moves again and again, even with too little material to mate", async ({ user }) => {
  await user.load("FEN", '8/8/8/8/k7/8/2K1N3/8 b - - variant chess; stipulation "ser-h=3";');
  await attempt(user, "Ka3", "Ka3 is right. Go on with Black.");
  await user.button("Start again").click();
  await expect(user.moves).toHaveCount(0);
  await attempt(user, "Ka3", "Ka3 is right. Go on with Black.");
  await attempt(user, "Ka2", "Ka2 is right. Go on with Black.");
  await attempt(user, "Ka1", "Ka1 is right. Go on with White.");
  await attempt(user, "Nc3", "Solved. Nc3 is right.");
  await user.button("Show solutions").click();
  await expect(user.moves).toHaveText(["Ka3", "--", "Ka2", "--", "Ka1", /Nc[13]/, /Nc[13]/]);
});

test("a direct mate with a condition is defended, and a wrong key refuted", async ({ user, page }) => {
  await user.load("FEN", '7k/8/8/8/8/8/1R6/R3K3 w - - variant "chess:clock=4"; stipulation "#2"; mate_with a1;');
  await expect(page.locator("#task-text")).toContainText("Conditions: mate with Ra1.");
  await attempt(user, "Ra7", "Ra7 does not solve it. Black answers Kg8.");
  await user.button("Try again").click();
  await attempt(user, "Rb7", "Rb7 is right. Black answers Kg8. Go on.");
  await attempt(user, "Ra8", "Solved. Ra8# is right.");
});

test("the position is solved under a typed stipulation, by keyboard", async ({ user, page }) => {
  const [status, report] = [page.locator("#solve-status"), page.getByRole("region", { name: "Solutions" })];
  await user.load("FEN", "kbK5/pp6/1P6/8/8/8/8/R7 w");
  await page.keyboard.press("o");
  await expect(page.getByLabel("Stipulation")).toBeFocused();
  await page.keyboard.type("x#2\n");
  await expect(user.dialog.getByRole("alert")).toContainText("Bad stipulation 'x#2'");
  await page.getByLabel("Stipulation").fill("#1");
  await page.keyboard.press("Enter");
  await expect(status).toContainText("No solution");
  await page.getByLabel("Stipulation").fill("#2");
  await page.keyboard.press("Enter");
  await expect(status).toHaveText("Sound. #2: 1 solution.");
  await expect(report).toContainText("1. Ra6! zugzwang");
  await user.button("Show on the board").press("Enter");
  await expect(user.current).toHaveText("Ra6");
  await expect(user.moves.filter({ hasText: "b7#" })).toHaveCount(1);
});

test("long solving shows its progress, holds nothing up, and stops", async ({ user, page }) => {
  await user.newGame("Chess", "None: analyse");
  await user.button("Solve").click();
  await page.getByLabel("Stipulation").fill("s#9");
  await page.keyboard.press("Enter");
  await expect(page.locator("#solve-status")).toContainText("first moves done");
  await user.button("Try it").click();
  await expect(page.locator("#task-text")).toContainText("s#9: White to play and force Black to give mate");
  await user.button("Leave this task").click();
  // There are two solvers on the site, so the third would wait if the others had not stopped.
  await user.button("Solve").click();
  await page.keyboard.press("Enter");
  await expect(page.locator("#solve-status")).toContainText("first moves done");
  await user.button("Stop").click();
  await page.getByLabel("Stipulation").fill("h#2");
  await page.keyboard.press("Enter");
  await expect(page.locator("#solve-status")).toContainText("h#2: 8 solutions");
});
