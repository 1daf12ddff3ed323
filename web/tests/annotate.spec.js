// Writing a study: comments, glyphs, tags, arrows and circles.

import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { test, User } from "./user.js";

const AWKWARD = '<script>window.ran = 1</script> } 1-0 {\n\n[Event "x"] [%clk 0:00:01]\n% ; 東京 \\';
const AWKWARD_KEPT = AWKWARD.replace("[%clk", "[ %clk");
const NAME = '<img src=x onerror="window.ran = 1"> "] \\';

/** In the layout of a study that lichess exports. */
const CHAPTER = `[Event "Traps: The Légal mate"]
[Site "https://example.org/study/a/b"]
[Result "*"]
[Variant "Standard"]
[ECO "C41"]
[StudyName "Traps"]
[ChapterName "The Légal mate"]
[Orientation "black"]

{ Watch f7. } { [%csl Rf7][%cal Gf1c4,Bg1f3] }
1. e4 { [%anno "Ann", ann] The centre. } { [%eval 0.2] [%clk 0:03:00] [%csl Gd5,Yf5] } 1... e5 (1... c5!? $13 { [%cal Rc5d4,
Gb8c6] } 2. Nf3 (2. c3 $146 { [%csl Gd4,Gz9] })) 2. Nf3 *
`;

/**
 * @param {User} user
 * @param {string} from
 * @param {string} to
 * @param {string[]} keys Held meanwhile.
 */
async function rightDrag(user, from, to, ...keys) {
  const { keyboard, mouse } = user.page;
  for (const key of keys) await keyboard.down(key);
  await user.square(from).hover();
  await mouse.down({ button: "right" });
  await user.square(to).hover();
  await mouse.up({ button: "right" });
  for (const key of keys) await keyboard.up(key);
}

/** @param {User} user */
const drawn = ({ page }) => page.locator("#shapes .drawn");
/** @param {User} user */
const comment = ({ page }) => page.getByLabel(/^Comment on/);

/**
 * @param {User} user
 * @param {string} label
 */
async function download({ page }, label) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name: label }).click()]);
  return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
}

/** @param {User} user */
async function writeStudy(user) {
  const { page } = user;
  await user.load("PGN", '[Variant "shatranj:baring=none"] 1. e3 d6 (1... c6 2. Nf3 (2. c3 d6)) 2. d3 *');
  await user.button("Annotate").click();
  await comment(user).fill("From the start");
  await user.moves.filter({ hasText: "c3" }).click();
  await page.getByLabel("Comment on 2. c3").fill(AWKWARD);
  await page.getByLabel("Comment before 2. c3").fill("Or {else}");
  await rightDrag(user, "d2", "d4");
  await rightDrag(user, "d5", "d5", "Control");
  await user.button("Glyphs").click();
  for (const name of ["White is better", "A good move", "Unclear", "An interesting move", "White has the attack"]) {
    await user.button(name).click();
    await expect(user.button(name)).toHaveAttribute("aria-pressed", "true");
  }
  await user.button("Tags…").click();
  await user.dialog.getByLabel("White", { exact: true }).fill(NAME);
  await user.dialog.getByLabel("Date").fill("1985-3-7");
  await user.dialog.getByLabel("Result").selectOption("1/2-1/2");
  await user.button("Add a tag").click();
  await user.dialog.getByLabel("Tag name").fill("Annotator");
  await user.dialog.getByLabel("Tag value").fill("{Me}");
  await user.button("Save tags").click();
  await expect(user.dialog).toBeHidden();
}

/**
 * @param {User} user
 * @param {string} pgn
 */
async function showsStudy(user, pgn) {
  const { page } = user;
  await user.moves.filter({ hasText: "c3" }).click();
  await expect(user.current).toHaveText("2.c3!? ∞ →");
  await expect(drawn(user)).toHaveCount(2);
  await expect(page.locator("#players")).toContainText(NAME);
  await page.keyboard.press("a");
  await expect(comment(user)).toHaveValue(AWKWARD_KEPT);
  await expect(page.locator(".comment")).toHaveText(["From the start", "Or {else}", AWKWARD_KEPT]);
  expect(await user.saved("PGN")).toBe(pgn);
  expect(await page.evaluate(() => "ran" in window)).toBe(false);
}

test("a study is stored, saved, loaded and shared unchanged", { tag: "@firefox" }, async ({ user, page, browser }) => {
  await writeStudy(user);
  const pgn = await user.saved("PGN");
  for (const part of ['[Date "1985.03.07"]', '[Annotator "{Me}"]', "c3!? $13 $40", "{[%csl Rd5][%cal Gd2d4]}"]) {
    expect(pgn).toContain(part);
  }
  expect(pgn).toMatch(/d3\s1\/2-1\/2/);
  await page.reload();
  await showsStudy(user, pgn);

  await user.button("Share").click();
  await expect(user.button("Copy link")).toBeEnabled();
  const link = await user.dialog.getByLabel("Link", { exact: true }).inputValue();
  const other = await new User(await browser.newPage()).visit(link);
  await expect(other.current).toContainText("c3");
  await showsStudy(other, pgn);
  await other.load("PGN", "1. a3");
  await other.load("PGN", pgn);
  await showsStudy(other, pgn);
  await other.page.close();
});

test("a lichess chapter comes in whole, and an edit keeps its other commands", async ({ user, page }) => {
  await user.load("PGN", CHAPTER, "shatranj");
  await expect(page.getByRole("gridcell").first()).toHaveAttribute("data-square", "h1");
  await expect(page.locator(".comment")).toHaveText(["Watch f7.", "The centre."]);
  await expect(drawn(user)).toHaveCount(3);
  const [ring, square] = await Promise.all([
    page.locator("circle.drawn").boundingBox(),
    user.square("f7").boundingBox(),
  ]);
  expect(Math.hypot((ring?.x ?? 0) - (square?.x ?? 99), (ring?.y ?? 0) - (square?.y ?? 99))).toBeLessThan(8);
  for (const [move, count] of Object.entries({ c5: 2, c3: 1, e4: 2 })) {
    await user.moves.filter({ hasText: move }).click();
    await expect(user.current).toContainText(move);
    await expect(drawn(user)).toHaveCount(count);
  }
  const whole = await user.saved("PGN");
  for (const command of CHAPTER.match(/\[(%[^\]]*|\w+ ".*")\]/g) ?? []) expect(whole).toContain(command);

  await page.keyboard.press("a");
  await page.keyboard.press("End");
  await page.keyboard.type(" Good.");
  await rightDrag(user, "d5", "d5");
  await rightDrag(user, "f5", "f5", "Alt");
  await expect(drawn(user)).toHaveCount(1);
  await expect(page.locator("circle.drawn")).toHaveAttribute("stroke", "#1749b8");
  const edited = (await user.saved("PGN")).replaceAll("\n", " ");
  expect(edited).toContain('e4 {The centre. Good.} {[%anno "Ann", ann]} {[%eval 0.2] [%clk 0:03:00]} {[%csl Bf5]}');
  for (let step = 0; step < 3; step += 1) await page.keyboard.press("u");
  await expect(user.button("Undo")).toBeDisabled();
  await expect(comment(user)).toHaveValue("The centre.");
  expect(await user.saved("PGN")).toBe(whole);
});

test("the keyboard alone annotates", async ({ user, page }) => {
  /** @param {string[]} keys */
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await user.type("e3");
  await press("a");
  await page.keyboard.type("fun and games");
  await press("Escape", "g", "Tab", "Space", "d", "Enter", "ArrowUp", "ArrowRight", "Enter", "Enter", "Escape");
  await press("Shift+Enter", "Enter");
  await expect(page.locator("#shape-list")).toHaveText("Red circle on f3, green arrow from e2 to f3");
  await press("t");
  await page.keyboard.type("Ann");
  await user.dialog.getByLabel("Date").fill("7 March");
  await press("Enter");
  await expect(user.dialog.getByRole("alert")).toContainText("Write the date as year, month and day");
  await user.dialog.getByLabel("Date").fill("946");
  await press("Enter");
  await expect(user.dialog).toBeHidden();
  // With the pen down, Enter moves pieces again.
  await press("d", "b", "ArrowUp", "ArrowUp", "ArrowUp", "ArrowUp", "Enter", "ArrowDown", "Enter");
  await expect(user.current).toHaveText("f6");
  const pgn = await user.saved("PGN");
  expect(pgn).toContain('[Date "0946.??.??"]\n[Round "?"]\n[White "Ann"]');
  expect(pgn).toContain("1. e3! {fun and games} {[%csl Rf3][%cal Ge2f3]} 1... f6 *");
});

test("a comment outlasts a reload straight after its last key", { tag: "@firefox" }, async ({ user, page }) => {
  await page.keyboard.press("a");
  await page.keyboard.type("No moves yet");
  await page.reload();
  await user.sees("e2", "white pawn");
  await expect(page.locator(".comment")).toHaveText("No moves yet");
});

test("arrows that are drawn during a game are not saved", async ({ user }) => {
  await user.newGame("Chess", "A person here");
  await expect(user.button("Annotate")).toBeHidden();
  await rightDrag(user, "g1", "f3");
  await expect(drawn(user)).toHaveCount(1);
  await user.type("e4");
  await expect(drawn(user)).toHaveCount(0);
  expect(await user.saved("PGN")).toContain("\n\n1. e4 *");
});

test("downloads are named after the game or problem, and a diagram has the arrows", async ({ user, page }) => {
  await user.load("PGN", '[White "as-Suli"] [Black "../al-Lajlaj: <2>"] [Date "0946.??.??"] 1. e4 {[%cal Re7e5]} *');
  await user.moves.click();
  await user.button("Save").click();
  expect((await download(user, "Download PGN")).name).toBe("as-Suli-vs-al-Lajlaj-2-0946.pgn");
  await page.keyboard.press("Escape");
  await user.button("Share").click();
  const diagram = await download(user, "Download SVG");
  expect(diagram.name).toBe("as-Suli-vs-al-Lajlaj-2-0946-1-e4.svg");
  expect(String(diagram.bytes)).toContain('class="arrow drawn" transform="translate(450 150) rotate(90.0)"');
  await page.keyboard.press("Escape");

  await user.load("PGN", '[Variant "shatranj:baring=none"] 1. e3 *');
  await user.button("Save").click();
  expect((await download(user, "Download PGN")).name).toBe("shatranj-baring-none.pgn");
  await page.keyboard.press("Escape");

  await user.button("Load").click();
  await user.chooseFile("one.epd", Buffer.from('7k/8/6K1/8/8/8/8/R7 w - - dm 1; id "Zoë 7";'));
  await expect(user.dialog).toBeHidden();
  await user.button("Share").click();
  expect((await download(user, "Download PNG")).name).toBe("Zoë-7-White-wins-in-1.png");
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 375, height: 553 }, hasTouch: true, isMobile: true });

  test("a finger draws, with the board and the tools in view", async ({ user, page }) => {
    await user.tap("e2", "e3");
    await user.button("Annotate").tap();
    for (const tool of ["Comment", "Glyphs", "Draw"]) {
      await user.button(tool).tap();
      for (const id of ["#board", "#annotating"]) await expect(page.locator(id)).toBeInViewport({ ratio: 0.99 });
    }
    await page.getByRole("radio", { name: "Blue" }).tap();
    await user.tap("e7");
    const touch = await page.context().newCDPSession(page);
    for (const [type, square] of /** @type {const} */ ([
      ["touchStart", "e7"],
      ["touchMove", "e6"],
    ])) {
      const { x = 0, y = 0 } = (await user.square(square).boundingBox()) ?? {};
      await touch.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x: x + 15, y: y + 15 }] });
    }
    await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await expect(page.locator("#shape-list")).toHaveText("Blue circle on e7, blue arrow from e7 to e6");
    await expect(user.moves).toHaveCount(1);
    await user.button("Clear all").tap();
    await expect(drawn(user)).toHaveCount(0);
    await user.button("Stop annotating").tap();
    await user.tap("e7", "e6");
    await expect(user.current).toHaveText("e6");
  });
});
