// Runs the site's worker under Node for benches/features, with its messages as plain calls.
// Each line of input is a list of requests. Each line of output has their CPU time and the last reply.

import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { runInNewContext } from "node:vm";
import { gunzipSync } from "node:zlib";

/** @typedef {{ address: string, file?: string, json?: unknown }} Job */
/** @typedef {(request: { address: string, body: Buffer }) => string} Serve */

const release = process.argv[2];

/** @param {string} path */
function read(path) {
  return path.endsWith(".gzip") ? gunzipSync(readFileSync(path)) : readFileSync(path);
}

/**
 * @param {string} name
 * @returns {Serve}
 */
function load(name) {
  let last = { kind: "", text: "" };
  const self = { onmessage: (/** @type {{ data: unknown }} */ _) => {} };
  const postMessage = (/** @type {typeof last} */ message) => {
    last = message;
  };
  const globals = { self, postMessage, performance, Blob, TextDecoder, TextEncoder, WebAssembly };
  // Inside a function, the worker finds its globals as fast as it does in a browser.
  runInNewContext(`({ ${Object.keys(globals)} }) => {\n${read(`${release}/worker.js`)}\n}`)(globals);
  self.onmessage({ data: new WebAssembly.Module(read(`${release}/${name}.wasm.gzip`)) });
  return (data) => {
    self.onmessage({ data });
    if (last.kind === "refusal") throw new Error(`${data.address}: ${last.text}`);
    return last.text;
  };
}

/** @type {Record<string, Serve>} */
const modules = {};
for await (const line of createInterface({ input: process.stdin })) {
  /** @type {{ module: string, jobs: Job[] }} */
  const { module, jobs } = JSON.parse(line);
  modules[module] ??= load(module);
  const serve = modules[module];
  const requests = jobs.map(({ address, file, json }) => ({
    address,
    body: file ? read(file) : Buffer.from(JSON.stringify(json)),
  }));
  const started = process.cpuUsage();
  const replies = requests.map(serve);
  const { user, system } = process.cpuUsage(started);
  console.log(JSON.stringify({ seconds: (user + system) / 1e6, reply: replies.at(-1) ?? "" }));
}
