// What a review shows of each side.

import { expect } from "@playwright/test";
import { test } from "./user.js";

/** White misses a mate in one and later hangs the queen. Black allows that mate. */
const GAME = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qd1 Nxe4 5. Qg4 Nf6 6. Qxd7+ Bxd7 *";

test("a review gives each side's accuracy and mistakes, and a click goes to the move", async ({ user, page }) => {
  await user.load("PGN", `[Black "<b>Bo</b>"] ${GAME}`);
  await user.button("Review").click();
  await expect(page.locator(".summary")).toHaveText([
    /^White \d+% accuracy \d\sbl/,
    /^<b>Bo<\/b> \d+% accuracy \d\sbl/,
  ]);
  const [white, black] = ["White’s", "<b>Bo</b>’s"].map((name) => page.getByRole("list", { name }).locator(".fault"));
  await black?.filter({ hasText: /3….Nf6/ }).click();
  await expect(user.current).toHaveText("Nf6??");
  await user.sees("h5", "white queen");
  await white?.filter({ hasText: "Qd1" }).press("Enter");
  await expect(user.current).toHaveText("Qd1??");
  await expect(page.locator("#faults .current")).toContainText("Qd1");
  const shown = await page.locator("#review").innerText();
  await page.reload();
  await expect(page.locator("#review")).toHaveText(shown, { useInnerText: true });
});

test("the player's mistakes come before the engine's, the worst first", async ({ user, page, address }) => {
  await user.load("PGN", GAME);
  await expect(user.moves).toHaveCount(12);
  await page.goto(`${address}/icon.svg`);
  // A review of known losses, since a search's own vary from run to run.
  await page.evaluate(() => {
    const game = JSON.parse(sessionStorage["dilaram.v1.game"]);
    /** @type {(index: number, name: string, nag: number, loss: number) => object} */
    const fault = (index, name, nag, loss) => {
      const [score, betterScore] = [0.5 + (index % 2 ? loss : -loss), 0.5].map((share) => ({ text: "0.00", share }));
      return { index, name, nag, score, betterScore, reply: null, better: [] };
    };
    const faults = [fault(1, "inaccuracy", 6, 0.1), fault(5, "blunder", 4, 0.5), fault(6, "blunder", 4, 0.4)];
    faults.push(fault(9, "mistake", 2, 0.2));
    const turns = game.record.nodes.map((/** @type {{ turn: string }} */ { turn }) => `${turn} `).join("");
    const [match, accuracy] = [
      { engine: "white", level: 1, isPaused: true },
      { white: 63, black: 40 },
    ];
    sessionStorage["dilaram.v1.game"] = JSON.stringify({ ...game, match, review: { turns, faults, accuracy } });
  });
  await user.visit(address);
  const summaries = ["You 40% accuracy 1 blunder, 1 mistake, 1 inaccuracy", "Dilaram 63% accuracy 1 blunder"];
  await expect(page.locator(".summary")).toHaveText(summaries);
  const order = ["Your mistakes", "3… Nf6??", "5… Nf6?", "1… e5?!", "Dilaram’s mistakes", "4. Qd1??"];
  await expect(page.locator("#faults :is(h3, .fault)")).toHaveText(order);
  await page.getByRole("button", { name: /^Better move: 3….Nf6/ }).click();
  await user.button("Next mistake").click();
  await expect(page.locator("#task-text")).toContainText(/5….Nf6\?/);
});
