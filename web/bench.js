// Times one task in the site's WebAssembly modules, under Node, and prints a line of JSON. docs/site.md describes it.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { runInNewContext } from "node:vm";
import { gunzipSync } from "node:zlib";

/** @import { Message } from "./page/js/site/messages.js" */

/** @typedef {(address: string, body?: Uint8Array | string) => string} Ask */

const USAGE = `Usage: node web/bench.js SITE search|perft GAME DEPTH
       node web/bench.js SITE pgn GAME FILE
       node web/bench.js SITE solve GAME FILE`;
/** The fastest round counts. The first also pays for compiling the module. */
const ROUNDS = 3;

const [site = "", task = "", game = "", argument = ""] = process.argv.slice(2);

/** @param {string} name */
function siteFile(name) {
  const release = /^const RELEASE = "(r\d+)"/.exec(readFileSync(join(site, "service-worker.js"), "utf8"))?.[1];
  const bytes = readFileSync(join(site, release ?? "", name));
  return name.endsWith(".gzip") ? gunzipSync(bytes) : bytes;
}

/**
 * Runs the site's own worker script, with its messages as plain calls.
 * @param {"engine" | "solver"} name
 * @returns {Ask}
 */
function startWorker(name) {
  /** @type {Message[]} */
  const messages = [];
  const self = { onmessage: (/** @type {{ data: unknown }} */ _) => {} };
  const postMessage = (/** @type {Message} */ message) => messages.push(message);
  const globals = { self, postMessage, performance, Blob, TextDecoder, TextEncoder, WebAssembly };
  runInNewContext(String(siteFile("worker.js")), globals);
  self.onmessage({ data: new WebAssembly.Module(siteFile(`${name}.wasm.gzip`)) });
  return (address, body = "") => {
    self.onmessage({ data: { address, body: Buffer.from(body) } });
    const last = messages.splice(0).at(-1);
    if (last?.kind !== "reply") throw new Error(last && "text" in last ? last.text : "there was no reply");
    return last.text;
  };
}

/** @type {Record<string, () => () => number>} Each prepares its task, which returns how much it has done. */
const TASKS = {
  search() {
    const ask = startWorker("engine");
    ask(`/network/${game}`, siteFile(`networks/${ask(`/network-file/${game}`)}.gzip`));
    return () => Number(ask(`/bench/${argument}?${game}`));
  },
  perft() {
    const ask = startWorker("solver");
    return () => Number(ask(`/perft/${argument}?${game}`));
  },
  pgn() {
    const [ask, file] = [startWorker("engine"), readFileSync(argument)];
    return () => JSON.parse(ask(`/api/pgn/split/${game}`, file)).filter(Boolean).length;
  },
  solve() {
    const [ask, lines] = [startWorker("solver"), readFileSync(argument, "utf8").match(/^[^#\s].*/gm) ?? []];
    const named = lines.map((epd) => (/\bvariant\s/.test(epd) ? epd : `${epd} variant "${game}";`));
    return () => named.map((epd) => ask("/api/prove", JSON.stringify({ kind: "solve", epd }))).length;
  },
};

/** @param {() => number} run */
function timed(run) {
  const before = process.cpuUsage();
  const count = run();
  const { user, system } = process.cpuUsage(before);
  return { count, seconds: (user + system) / 1e6 };
}

try {
  const run = Object.hasOwn(TASKS, task) && argument ? TASKS[task]?.() : undefined;
  if (!run) throw new Error(USAGE);
  const rounds = Array.from({ length: ROUNDS }, () => timed(run));
  const { count, seconds } = rounds.reduce((best, round) => (round.seconds < best.seconds ? round : best));
  console.log(JSON.stringify({ task, game, count, seconds, perSecond: Math.round(count / seconds) }));
} catch (problem) {
  console.error(problem instanceof Error ? problem.message : problem);
  process.exitCode = 1;
}
