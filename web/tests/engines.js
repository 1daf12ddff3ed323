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
 * @param {Page} page
 * @param {Line} line
 * @param {number} depth
 */
export async function searchInWorker(page, line, depth) {
  return (await modulesOf(page)).evaluate(
    async ({ awaitNetwork, supplyNetwork, searchers }, { line, depth }) => {
      await awaitNetwork(line.variant);
      /** @type {string} */
      const reply = await searchers.lend(
        async (/** @type {import("../page/js/site/workers.js").Instance} */ instance) => {
          await supplyNetwork(instance, line.variant);
          const body = new Blob([JSON.stringify({ line, goal: { kind: "graph" } })]);
          return instance.run({ address: `/to-depth/${depth}`, body, stopUrl: URL.createObjectURL(body) });
        },
      );
      const [move, nodes, milliseconds] = reply.split(" ");
      return { move, nodes: Number(nodes), milliseconds: Number(milliseconds) };
    },
    { line, depth },
  );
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
    const number = (/** @type {string} */ name) => Number(report.match(` ${name} (\\d+)`)?.[1]);
    return { move: line.split(" ")[1], nodes: number("nodes"), milliseconds: number("time") };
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
