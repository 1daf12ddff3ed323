// Measures the site's engine beside the binary's, and how soon it stops. Not a test, since it depends on the machine.
// Usage: node speed.js [chromium|firefox]

import { chromium, firefox } from "@playwright/test";
import { modulesOf, searchInWorker, searchNatively, starts } from "./engines.js";
import { browserOptions, firefoxOptions, hostSite } from "./launch.js";
import { User } from "./user.js";

/** @import { Page } from "@playwright/test" */
/** @import { Line } from "../page/js/types.js" */

const isFirefox = process.argv[2] === "firefox";
/** Each game is searched to the first depth that takes the binary this long. */
const SHORTEST_MS = 300;
const ROUNDS = 5;
const STOPS = 10;

/**
 * From the abort of an endless search until its worker has said that it is free.
 * @param {Page} page
 * @param {Line} line
 */
async function timeToStop(page, line) {
  return (await modulesOf(page)).evaluate(async ({ search, searchers }, line) => {
    const { lend } = searchers;
    const ended = new Promise((resolve) => {
      searchers.lend = (/** @type {unknown} */ work) => lend.call(searchers, work).finally(resolve);
    });
    const stopper = new AbortController();
    search(line, { kind: "analysis", lines: 3, endless: true }, stopper.signal).catch(() => {});
    await new Promise((resolve) => setTimeout(resolve, 200 + 100 * Math.random()));
    const asked = performance.now();
    stopper.abort();
    await ended;
    searchers.lend = lend;
    return performance.now() - asked;
  }, line);
}

const site = await hostSite();
const browser = await (isFirefox ? firefox.launch(firefoxOptions()) : chromium.launch(browserOptions()));
try {
  const { page } = await new User(await browser.newPage()).visit(site.url);
  await page.getByLabel("Analysis", { exact: true }).uncheck();
  console.log("| Game | Depth | Nodes | Same move and nodes | Native, n/s | Site | Slowest stop |");
  for (const line of await starts(page)) {
    let depth = 1;
    while ((await searchNatively(line, depth)).milliseconds < SHORTEST_MS) depth += 1;
    let [nodes, isSame, native, inWorker, stop] = [0, true, Infinity, Infinity, 0];
    for (let round = 0; round < ROUNDS; round += 1) {
      const [a, b] = [await searchNatively(line, depth), await searchInWorker(page, line, depth)];
      [nodes, native, inWorker] = [a.nodes, Math.min(native, a.milliseconds), Math.min(inWorker, b.milliseconds)];
      isSame &&= a.nodes === b.nodes && a.move === b.move;
    }
    for (let round = 0; round < STOPS; round += 1) stop = Math.max(stop, await timeToStop(page, line));
    const [speed, share] = [(nodes / native / 1000).toFixed(2), ((100 * native) / inWorker).toFixed(0)];
    console.log(
      `| ${[line.variant, depth, nodes, isSame, `${speed}M`, `${share}%`, `${stop.toFixed(0)} ms`].join(" | ")} |`,
    );
  }
} finally {
  await browser.close();
  await site.stop();
}
