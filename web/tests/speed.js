// Measures the site's engine beside the binary's, and how soon it stops. Not a test, since it depends on the machine.
// Usage: node speed.js [chromium|firefox [GAME [DEPTH]]]

import { execFileSync } from "node:child_process";
import { chromium, firefox } from "@playwright/test";
import { modulesOf, runInWorker, starts } from "./engines.js";
import { browserOptions, firefoxOptions, hostSite, named } from "./launch.js";
import { User } from "./user.js";

/** @import { Page } from "@playwright/test" */
/** @import { Line } from "../page/js/types.js" */

const isFirefox = process.argv[2] === "firefox";
const [onlyGame, firstDepth = "8"] = process.argv.slice(3);
/** The positions of `bench` are searched to the first depth that takes the binary this long. */
const SHORTEST_SECONDS = 0.8;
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

/**
 * @param {string} variant
 * @param {number} depth
 */
function benchNatively(variant, depth) {
  const command = ["-c", '"$0" bench "$1" --variant "$2" && times', named("DILARAM"), String(depth), variant];
  const started = performance.now();
  const lines = execFileSync("sh", command, { encoding: "utf8" }).trim().split("\n");
  const elapsed = (performance.now() - started) / 1000;
  // The last line of `times` has the user and system time of the shell's children.
  const times = [...(lines.at(-1) ?? "").matchAll(/(\d+)m([\d.]+)s/g)];
  const cpu = times.reduce((sum, [, minutes, seconds]) => sum + 60 * Number(minutes) + Number(seconds), 0);
  return { nodes: Number.parseInt(lines[0] ?? "", 10), seconds: isFirefox ? elapsed : cpu };
}

const site = await hostSite();
const browser = await (isFirefox ? firefox.launch(firefoxOptions()) : chromium.launch(browserOptions()));
const protocol = isFirefox ? null : await browser.newBrowserCDPSession();

/** The CPU time of all the browser's processes. Firefox does not tell it, so there both are timed by the clock. */
async function browserSeconds() {
  const { processInfo } = (await protocol?.send("SystemInfo.getProcessInfo")) ?? {};
  return processInfo?.reduce((sum, { cpuTime }) => sum + cpuTime, 0) ?? performance.now() / 1000;
}

try {
  const { page } = await new User(await browser.newPage()).visit(site.url);
  await page.getByLabel("Analysis", { exact: true }).uncheck();
  console.log("| Game | Depth | Nodes | Same nodes | Native, n/s | Site | Slowest stop |");
  for (const line of (await starts(page)).filter(({ variant }) => variant === (onlyGame ?? variant))) {
    let depth = Number(firstDepth);
    while (benchNatively(line.variant, depth).seconds < SHORTEST_SECONDS) depth += 1;
    let [nodes, isSame, native, inWorker, stop] = [0, true, Infinity, Infinity, 0];
    for (let round = 0; round < ROUNDS; round += 1) {
      const [own, before] = [benchNatively(line.variant, depth), await browserSeconds()];
      const found = Number(await runInWorker(page, line, `/bench/${depth}?${line.variant}`));
      inWorker = Math.min(inWorker, (await browserSeconds()) - before);
      [nodes, native, isSame] = [own.nodes, Math.min(native, own.seconds), isSame && found === own.nodes];
    }
    for (let round = 0; round < STOPS; round += 1) stop = Math.max(stop, await timeToStop(page, line));
    const [speed, share] = [(nodes / native / 1e6).toFixed(2), ((100 * native) / inWorker).toFixed(0)];
    console.log(
      `| ${[line.variant, depth, nodes, isSame, `${speed}M`, `${share}%`, `${stop.toFixed(0)} ms`].join(" | ")} |`,
    );
  }
} finally {
  await browser.close();
  await site.stop();
}
