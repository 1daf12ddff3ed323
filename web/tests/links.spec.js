// Links to a position or a game, and games that are played by sending them.

import { deflateSync, inflateSync } from "node:zlib";
import { expect } from "@playwright/test";
import { test, User } from "./user.js";

const MOVES = "{Start} 1. e4!? {Très <b>bien</b>} ({Or} 1. d4 d5 (1... Nf6)) 1... d6 $14 2. d4 1-0";
/** A link that is out in the world. */
const VERSION_1 =
  "v1.eJwljcEKgkAURX_l9WihYFOGuRCxPyioKMhpoc1oA_KUcWwz-D9Bn-GPhdPucu6BY7GrCRPMby9lJHC8t9OX44NTfpL90BjgGK42f3IttCpoRs-W3lL3qiX3cLJnU2gzQshARos92IuePj2kZVYqSem6zEbw7FE7Q0QgduCFjDE4VLHvg5sihmUYwdYJc5Q4YYCFwSQKsGpU10mBidGDDFCSUFRjgjj-AJlnPG8.z";

/** @param {unknown} link */
function fragmentOf(link) {
  return `#v1.${deflateSync(JSON.stringify(link)).toString("base64url")}.z`;
}

/** @param {import("@playwright/test").Locator} field */
async function linkIn(field) {
  await expect(field).toHaveValue(/#v1\./);
  return field.inputValue();
}

/** @param {User} player */
function outgoing({ page }) {
  return linkIn(page.getByLabel("Link for your friend"));
}

test("a link carries a whole game, or one position", async ({ user, page, browser }) => {
  await user.load("PGN", `[White "Zoë"]\n\n${MOVES}`, "conversion");
  await user.moves.filter({ hasText: "Nf6" }).click();
  await user.button("Flip the board").click();
  const [pgn, fen] = [await user.saved("PGN"), await user.saved("FEN")];
  await page.keyboard.press("s");
  const game = await linkIn(page.getByLabel("Link", { exact: true }));
  await user.dialog.getByLabel("This position").check();
  const position = await linkIn(page.getByLabel("Link", { exact: true }));

  const other = await new User(await browser.newPage()).visit(game);
  await expect(other.current).toContainText("Nf6");
  await expect(other.page.getByRole("gridcell").first()).toHaveAttribute("data-square", "h1");
  expect(await other.saved("PGN")).toBe(pgn);
  await other.button("Load").click();
  await other.page.getByLabel("A link from any").fill(position.replace(/.*#/, "https://example.org/board/#"));
  await other.page.keyboard.press("Enter");
  await expect(other.dialog).toBeHidden();
  await expect(other.moves).toHaveCount(0);
  await other.type("e4");
  await other.page.reload();
  await expect(other.moves).toHaveText(["e4"]);
  expect(await other.saved("PGN")).toContain(`[Variant "conversion"]\n[SetUp "1"]\n[FEN "${fen}"]`);
  await other.page.close();
});

test("a link of version 1 opens, even as mail has wrapped it", async ({ user, address }) => {
  await user.visit(`${address}/#${VERSION_1.slice(0, 60)}%0D%0A${VERSION_1.slice(60)}).`);
  await expect(user.current).toContainText("Nf6");
  expect((await user.saved("PGN")).replaceAll("\n", " ")).toContain(MOVES);
});

test("a damaged or huge link gets a message, and replaces nothing", async ({ user, page, address }) => {
  await user.type("e3");
  for (const [fragment, message] of [
    [`#${VERSION_1.slice(0, -10)}`, "This link is cut short"],
    [`#${VERSION_1.slice(0, 90)}${VERSION_1.slice(94)}`, "This link is damaged"],
    ["#rnbqkbnr", "This link is damaged"],
    [fragmentOf({ pgn: "*", match: { id: 1 } }), "This link is damaged"],
    [fragmentOf(null), "This link is damaged"],
    ["#v2.abc.z", "made by a later Dilaram"],
    [`#v1.${"A".repeat(200_000)}.z`, "holds more than a link may"],
    [fragmentOf({ pgn: " ".repeat(20_000_000) }), "holds more than a link may"],
    [fragmentOf({ pgn: "1. e5 *" }), "illegal move 'e5'"],
  ]) {
    await page.goto(`${address}/${fragment}`);
    await expect(page.locator("#toast")).toContainText(message ?? "");
    await expect(user.moves).toHaveText(["e3"]);
    await user.button("Flip the board").click();
    await expect(page.locator("#toast")).toBeHidden();
  }
});

test("two people play by sending a link back and forth", async ({ user, page, browser }) => {
  await user.newGame("Chess", "A friend, by link", "White");
  await user.type("f3");
  await expect(user.headline).toHaveText("Your friend's move");
  await user.click("e7", "e5");
  await user.sees("e7", "black pawn");
  const first = await outgoing(user);

  const friend = await new User(await browser.newPage()).visit(first);
  await expect(friend.headline).toHaveText("Your move");
  await expect(friend.button("Take back")).toBeDisabled();
  await friend.type("e5");
  const second = await outgoing(friend);

  // What is analysed meanwhile is kept, and is not sent.
  await user.button("Analyse").click();
  await user.type("h6");
  const tab = await new User(await page.context().newPage()).visit(second);
  await page.reload();
  await expect(tab.moves).toHaveText(["f3", "1.f3", "h6", "e5"]);
  await tab.type("g4");
  await friend.visit(await outgoing(tab));
  await expect(friend.moves).toHaveText(["f3", "e5", "g4"]);
  await friend.type("Qh4");
  await friend.visit(first);
  await expect(friend.page.locator("#toast")).toContainText("That link is an earlier one");
  await tab.visit(await outgoing(friend));
  await expect(tab.headline).toHaveText("Black mates");
  await tab.button("Load").click();
  await expect(tab.recent).toHaveCount(0);

  const { match } = JSON.parse(String(inflateSync(Buffer.from(first.split(".").at(-2) ?? "", "base64url"))));
  await friend.visit(first.replace(/#.*/, fragmentOf({ pgn: "1. d4 *", match })));
  await expect(friend.page.locator("#toast")).toContainText("does not go on from the game as you had it");
  await friend.button("Load").click();
  await expect(friend.recent).toContainText("4 plies");
  await friend.page.close();
});

test("a resignation outlasts links that cross, and a player's own link asks first", async ({ user, page }) => {
  const toast = page.locator("#toast");
  await user.newGame("Chess", "A friend, by link", "White");
  await user.type("e4");
  const first = await outgoing(user);
  await user.visit(first);
  await expect(page.getByRole("alertdialog")).toContainText("This is the link that you sent");
  await user.button("Keep my side").click();
  await expect(user.headline).toHaveText("Your friend's move");

  // From here on, two people share the browser.
  await user.visit(first);
  await user.button("Play Black here").click();
  await expect(user.headline).toHaveText("Your move");
  await user.type("e5");
  const reply = await outgoing(user);
  await user.button("Resign").click();
  await user.button("Really resign?").press("Enter");
  await expect(user.headline).toHaveText("Black resigns");
  const resignation = await outgoing(user);

  await user.visit(reply);
  await expect(toast).toContainText("You now play White");
  await user.type("Nf3");
  const crossing = await outgoing(user);
  for (const [link, remark] of [
    [resignation, "Your friend resigned before your last move arrived"],
    [crossing, "Your friend moved before your resignation arrived"],
  ]) {
    await user.visit(link ?? "");
    await expect(toast).toContainText(remark ?? "");
    await expect(user.headline).toHaveText("Black resigns");
    await expect(user.moves).toHaveText(["e4", "e5", "Nf3"]);
  }

  await user.button("Take back").click();
  await expect(user.headline).toHaveText("Your move");
  await user.type("Nc6");
  await user.visit(await outgoing(user));
  await expect(toast).toContainText("Your friend has taken back the resignation");
  await user.visit(resignation);
  await expect(toast).toContainText("That link is an earlier one");
  await expect(user.headline).toHaveText("Your move");
});

test("two tabs that answer differently are warned, and the reply finds its game", async ({ user, page, address }) => {
  /** @param {string} pgn */
  const linkTo = (pgn) => `${address}/${fragmentOf({ pgn, match: { id: "game", side: "black" } })}`;
  const warningIn = (/** @type {User} */ tab) => tab.page.locator("#link-warning");
  const openTab = async () => new User(await page.context().newPage()).visit(linkTo("1. e4 *"));
  await user.visit(linkTo("1. e4 *"));
  await expect(user.moves).toHaveText(["e4"]);
  const [same, other] = [await openTab(), await openTab()];
  await user.type("e5");
  await expect(warningIn(other)).toContainText("You have already answered with 1… e5");
  await same.type("e5");
  for (const tab of [user, same]) await expect(warningIn(tab)).toBeHidden();
  await other.type("c5");
  await expect(warningIn(other)).toContainText(/answered with 1… e5 .* Send only one/);
  await expect(warningIn(user)).toContainText("answered with 1… c5");

  await other.visit(linkTo("1. e4 e5 2. Nf3 *"));
  await expect(other.moves).toHaveText(["e4", "e5", "Nf3"]);
  await expect(other.page.locator("#toast")).toBeHidden();
  await expect(warningIn(other)).toBeHidden();
});
