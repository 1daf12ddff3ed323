// Searches to a fixed depth from a cleared engine, in the binary and in the site's worker.

import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { named } from "./launch.js";

/** @import { Page } from "@playwright/test" */
/** @import { Catalogue, Line } from "../page/js/types.js" */

/**
 * The site's own modules, as the page has loaded them.
 * @param {Page} page
 */
export function modulesOf(page) {
  return page.evaluateHandle(async () => {
    const load = (/** @type {string} */ path) => import(new URL(path, document.scripts[0]?.src).href);
    return Object.assign({}, ...(await Promise.all(["api.js", "site/networks.js", "site/transport.js"].map(load))));
  });
}

/**
 * @param {Page} page
 * @returns {Promise<Line[]>} Each game's first array.
 */
export async function starts(page) {
  /** @type {Catalogue} */
  const { games } = await (await modulesOf(page)).evaluate(({ catalogue }) => catalogue());
  return games.map(({ name, arrays }) => ({ variant: name, fen: arrays[0]?.fen ?? "", turns: [] }));
}

/**
 * Runs a job as the page runs a search: with the game's network, and watching for a stop.
 * @param {Page} page
 * @param {Line} line
 * @param {string} address
 * @returns {Promise<string>}
 */
export async function runInWorker(page, line, address) {
  return (await modulesOf(page)).evaluate(
    async ({ awaitNetwork, supplyNetwork, searchers }, { line, address }) => {
      await awaitNetwork(line.variant);
      return searchers.lend(async (/** @type {import("../page/js/site/workers.js").Instance} */ instance) => {
        await supplyNetwork(instance, line.variant);
        const body = new Blob([JSON.stringify({ line, goal: { kind: "graph" } })]);
        return instance.run({ address, body, stopUrl: URL.createObjectURL(body) });
      });
    },
    { line, address },
  );
}

/**
 * @param {Page} page
 * @param {Line} line
 * @param {number} depth
 */
export async function searchInWorker(page, line, depth) {
  const [move, nodes] = (await runInWorker(page, line, `/to-depth/${depth}`)).split(" ");
  return { move, nodes: Number(nodes) };
}

/**
 * @param {Line} line
 * @param {number} depth
 */
export async function searchNatively({ variant, fen }, depth) {
  const child = spawn(named("DILARAM"), { stdio: ["pipe", "pipe", "inherit"] });
  child.stdin.write(
    `uci\nsetoption name UCI_Variant value ${variant}\nucinewgame\nposition fen ${fen}\ngo depth ${depth}\n`,
  );
  let report = "";
  for await (const line of createInterface({ input: child.stdout })) {
    if (line.includes(" nodes ")) report = line;
    if (!line.startsWith("bestmove")) continue;
    child.stdin.end("quit\n");
    return { move: line.split(" ")[1], nodes: Number(report.match(/ nodes (\d+)/)?.[1]) };
  }
  throw new Error("dilaram gave no move");
}

/**
 * Keeps one kind of job from reaching the site's workers, so that it takes as long as a test likes.
 * @param {Page} page
 * @param {string} prefix Of the jobs' addresses.
 * @returns {Promise<() => Promise<unknown>>} Lets them through.
 */
export async function holdJobs(page, prefix) {
  const release = await page.evaluateHandle((prefix) => {
    const { postMessage } = Worker.prototype;
    let open = () => {};
    const gate = new Promise((resolve) => {
      open = () => resolve(undefined);
    });
    Worker.prototype.postMessage = function (job) {
      if (job.address?.startsWith(prefix)) gate.then(() => postMessage.call(this, job));
      else postMessage.call(this, job);
    };
    return open;
  }, prefix);
  return () => release.evaluate((open) => open());
}
