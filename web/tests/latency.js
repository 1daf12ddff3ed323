// Measures how long the page takes to answer a move while analysis runs: from the release of the mouse to
// the end of the first frame that shows the new position. Not a test, since it depends on the machine.
// Usage: node latency.js [serve|site]

import { chromium } from "@playwright/test";
import { browserOptions, HOSTS } from "./launch.js";
import { User } from "./user.js";

const GAMES = ["shatranj", "conversion", "overload"];
const MOVES = "a2a3 a7a6 h2h3 h7h6 b2b3 b7b6 g2g3 g7g6 a3a4 a6a5 h3h4 h6h5 c2c3 c7c6 f2f3 f7f6 d2d3 d7d6 e2e3 e7e6";

/** Runs in the page. */
function timeNextMove() {
  /** @type {Promise<number>} */
  const took = new Promise((resolve) => {
    /** @param {Event} release */
    const watch = (release) => {
      const painted = () => setTimeout(() => resolve(performance.now() - release.timeStamp));
      const list = document.querySelector("#moves") ?? document;
      new MutationObserver(() => requestAnimationFrame(painted)).observe(list, { childList: true });
    };
    window.addEventListener("pointerup", watch, { once: true });
  });
  return { took };
}

const { url, stop } = await HOSTS[process.argv[2] === "site" ? "site" : "serve"]();
const browser = await chromium.launch(browserOptions());
try {
  const user = new User(await browser.newPage({ viewport: { width: 1280, height: 800 } }));
  await user.page.goto(url);
  const times = [];
  for (const game of GAMES) {
    await user.page.selectOption("#game", game);
    await user.sees("a2", "white pawn");
    for (const move of MOVES.split(" ")) {
      await user.page.locator("#progress", { hasText: "n/s" }).waitFor();
      await user.click(move.slice(0, 2));
      const timer = await user.page.evaluateHandle(timeNextMove);
      await user.click(move.slice(2));
      times.push(await timer.evaluate(({ took }) => took));
    }
  }
  times.sort((a, b) => a - b);
  const [median, slowest] = [times[times.length >> 1], times.at(-1)].map((time) => time?.toFixed(0));
  console.log(`${times.length} moves: median ${median} ms, slowest ${slowest} ms`);
} finally {
  await browser.close();
  await stop();
}
