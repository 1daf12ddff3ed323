// Setting up a position, and drawing a diagram of one.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { test } from "./user.js";

/** @param {import("./user.js").User} user */
function editorOf({ page, dialog }) {
  const square = (/** @type {string} */ name) => dialog.locator(`[role=gridcell][data-square=${name}]`);
  /** @type {(tool: string, ...squares: string[]) => Promise<void>} */
  const put = async (tool, ...squares) => {
    await dialog.getByRole("radio", { name: tool }).check();
    for (const name of squares) await square(name).click();
  };
  return { square, put, verdict: page.locator("#setup-verdict"), fen: dialog.getByLabel("FEN") };
}

test("a position is set up, and says why it is illegal", async ({ user, page }) => {
  const { square, put, verdict, fen } = editorOf(user);
  await user.button("Set up").click();
  await user.dialog.getByLabel("Game").selectOption("overload");
  await expect(fen).toHaveValue(/RNBQKBNR w KQkq/);
  await user.button("Clear").click();
  await put("White king", "a1");
  await put("White king", "e1");
  await expect(verdict).toHaveText("Black has 0 kings, not one.");
  await expect(user.dialog.getByRole("button", { name: "Analyse" })).toBeDisabled();
  await page.keyboard.press("Escape");
  await page.keyboard.press("e");
  await put("Black king", "e8");
  await put("White pawn", "b8");
  await expect(verdict).toHaveText("The pawn on b8 stands on an end rank.");
  await put("Erase", "b8");
  await put("White rook", "a8", "h1");
  await expect(verdict).toHaveText("Black is in check but is not to move: the rook on a8 attacks the king.");
  await put("Overload or restore", "a8");
  await user.dialog.getByLabel("White O-O", { exact: true }).check();
  await user.dialog.getByLabel("Black O-O", { exact: true }).click();
  await expect(verdict).toHaveText(/^A legal position\. Dropped, as .*: Black O-O\.$/);
  await square("a8").dragTo(square("a5"));
  await user.dialog.getByLabel("Black", { exact: true }).check();
  await expect(fen).toHaveValue("4k3/8/8/R~7/8/8/8/4K2R b K - 0 1");
  await user.button("Play from here").click();
  await user.dialog.getByLabel("A person here").check();
  await user.button("Start").click();
  await user.type("Kd8", "O-O");
  await user.sees("a5", "overloaded white rook");
  await expect(page.getByLabel("Game", { exact: true })).toHaveValue("overload");
});

test("the keyboard alone sets up a position, and an illegal FEN can be mended", async ({ user, page }) => {
  const { square, verdict, fen } = editorOf(user);
  await page.keyboard.press("e");
  await user.dialog.getByLabel("Game").selectOption("chaturanga");
  await fen.fill("4k3/pp6/8/8/8/8/4k3/4K3 w K");
  await expect(verdict).toHaveText("Black has 2 kings, not one.");
  await square("e2").focus();
  for (const key of ["Delete", "ArrowLeft", "B", "ArrowUp", "p"]) await page.keyboard.press(key);
  await expect(fen).toHaveValue("4k3/pp6/8/8/8/3p4/3B4/4K3 w K - 0 1");
  await expect(verdict).toHaveText("A legal position.");
  await fen.press("Enter");
  await expect(user.dialog).toBeHidden();
  await expect(page.locator("#board [data-square=e1]")).toHaveAttribute("aria-label", "e1, white king with its leap");
});

test("an edit keeps the counters, and the en passant square while it can", async ({ user, page }) => {
  const { put, verdict, fen } = editorOf(user);
  await page.keyboard.press("e");
  await user.dialog.getByLabel("Game").selectOption("chess");
  await fen.fill("r3k3/8/8/3pP3/8/8/8/4K2R w Kq d6 bm exd6;");
  await expect(verdict).toContainText("That is a line of EPD");
  await fen.fill("r3k3/8/8/3pP3/8/8/8/4K2R w Kq d6 12 39");
  await expect(verdict).toHaveText("A legal position.");
  await user.dialog.getByLabel("White O-O", { exact: true }).uncheck();
  await expect(fen).toHaveValue("r3k3/8/8/3pP3/8/8/8/4K2R w q d6 12 39");
  await put("Erase", "e5");
  await expect(verdict).toHaveText("A legal position. Dropped, as no pawn can take there: en passant on d6.");
  await expect(fen).toHaveValue("r3k3/8/8/3p4/8/8/8/4K2R w q - 12 39");
});

test("a stray click moves no king", async ({ user, page }) => {
  const { square, put, fen } = editorOf(user);
  await page.keyboard.press("e");
  await fen.fill("4k3/8/8/8/8/8/8/4K3 w - - 0 1");
  for (const name of ["c4", "e1", "e8"]) await square(name).click();
  // This press slips over the edge of the king's square.
  const { x = 0, y = 0 } = (await square("e1").boundingBox()) ?? {};
  await page.mouse.move(x + 1, y + 20);
  await page.mouse.down();
  await page.mouse.move(x - 3, y + 20);
  await page.mouse.up();
  await put("Black king", "a8", "b5");
  await put("White rook", "h2", "h3");
  await expect(fen).toHaveValue("k7/8/8/8/8/7R/7R/4K3 w - - 0 1");
});

test("the editor undoes and redoes, also after a reload", { tag: "@firefox" }, async ({ user, page }) => {
  const { put, verdict, fen } = editorOf(user);
  const undo = user.dialog.getByRole("button", { name: "Undo" });
  await page.keyboard.press("e");
  await expect(undo).toBeDisabled();
  await expect(verdict).toHaveText("A legal position.");
  const start = await fen.inputValue();
  await user.dialog.getByLabel("Game").selectOption("overload");
  await user.button("Clear").click();
  await put("White queen", "d4");
  await put("Overload or restore", "d4");
  await user.button("Flip").click();
  await fen.press("End");
  await fen.pressSequentially("23 x");

  await page.reload();
  await expect(fen).toHaveValue("8/8/8/8/3Q~4/8/8/8 w - - 0 123 x");
  await expect(user.dialog.getByRole("gridcell").first()).toHaveAttribute("data-square", "h1");
  await expect(user.dialog.getByRole("gridcell", { name: "d4, overloaded white queen" })).toBeVisible();
  await undo.dblclick();
  await expect(fen).toHaveValue("8/8/8/8/3Q4/8/8/8 w - - 0 1");
  for (let step = 0; step < 3; step += 1) await page.keyboard.press("Control+z");
  await expect(fen).toHaveValue(start);
  await expect(user.dialog.getByLabel("Game")).toHaveValue("shatranj");
  for (const key of ["Control+y", "Control+Shift+z"]) await page.keyboard.press(key);
  await user.button("Redo").click();
  await expect(fen).toHaveValue("8/8/8/8/3Q4/8/8/8 w - - 0 1");

  // After a move on the main board the editor starts from there, and the earlier work is one step back.
  await page.keyboard.press("Escape");
  await user.type("e3");
  await page.reload();
  await user.button("Set up").click();
  await expect(fen).toHaveValue(/4P3.* b /);
  await undo.click();
  await expect(fen).toHaveValue("8/8/8/8/3Q4/8/8/8 w - - 0 1");
});

test("a set-up in a game with rule settings outlasts a reload", async ({ user, page }) => {
  const { put, fen } = editorOf(user);
  await user.load("PGN", '[Variant "shatranj:baring=none"] *');
  await user.newGame("Chess", "None: analyse");
  await user.button("Set up").click();
  await user.dialog.getByLabel("Game").selectOption("shatranj:baring=none");
  await put("Erase", "a1");
  await page.reload();
  await expect(user.dialog.getByLabel("Game")).toHaveValue("shatranj:baring=none");
  await expect(fen).toHaveValue(/\/1NBKQBNR w/);
});

test("the page's diagram is that of the command line", async ({ user, page }) => {
  const moves = "1. e4 d6 2. d4 c6 3. Bg5 Qa5+";
  /** @param {string} format */
  async function download(format) {
    const [file] = await Promise.all([page.waitForEvent("download"), user.button(`Download ${format}`).click()]);
    return readFileSync(await file.path());
  }
  await user.load("PGN", moves, "conversion");
  await user.button("Last move").click();
  await expect(user.current).toHaveText("Qa5+");
  await user.button("Share").click();
  await page.getByLabel("Arrows").fill("e4e5, <b>");
  await expect(page.locator("#diagram-error")).toContainText("'<b>' is not two different squares");
  await expect(user.button("Download SVG")).toBeDisabled();
  await page.getByLabel("Arrows").fill("e4e5");
  await page.getByLabel("Moves to show").fill("Ba6");
  await page.getByLabel("Rectangles").fill("b1f3");
  await page.getByLabel("From Black's side").check();
  const marks = "--variant conversion --arrow e4e5 --preview Ba6 --rectangle b1f3 --flip".split(" ");
  const expected = execFileSync(process.env.DILARAM ?? "", ["diagram", ...marks, "--moves", moves]);
  expect(String(await download("SVG"))).toBe(String(expected));

  const png = [...(await download("PNG"))];
  const pixels = await page.evaluate(async (bytes) => {
    const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
    const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
    canvas?.drawImage(image, 0, 0);
    // In the rooks on h1 and h8.
    return [image.width, ...[112, 987].map((y) => canvas?.getImageData(112, y, 1, 1).data.join())];
  }, png);
  expect(pixels).toEqual([1100, "255,252,243,255", "48,43,39,255"]);
});
