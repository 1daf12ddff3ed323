// The workers that run the WebAssembly module.

import { FOLDER, load } from "./files.js";

/** @import { Job, Message } from "./messages.js" */

/** @typedef {"engine" | "solver"} ModuleName The solver is for composed problems and for building tables. */

/** @type {Partial<Record<ModuleName, Promise<WebAssembly.Module>>>} */
const modules = {};

/**
 * Compiled once, for all workers.
 * @param {ModuleName} name
 */
export function compiled(name = "engine") {
  modules[name] ??= load(`${name}.wasm`, WebAssembly.compile).catch((problem) => {
    modules[name] = undefined;
    const cause =
      problem instanceof WebAssembly.CompileError ? "this browser cannot run it" : "it could not be fetched";
    throw new Error(`The ${name} did not start: ${cause} (${problem.message}). Reload the page to try again.`);
  });
  return modules[name];
}

export class Instance {
  /** @type {Set<string>} The games whose networks it has. */
  games = new Set();
  /** @type {Set<string>} The games whose built-in books it has. */
  books = new Set();
  /** @type {Set<string>} The slices of endgame tables that it has. */
  slices = new Set();
  isBroken = false;
  #worker = new Worker(`${FOLDER}worker.js`);

  /** @param {WebAssembly.Module} module */
  constructor(module) {
    this.#worker.postMessage(module);
  }

  /**
   * @template {string | ArrayBuffer} [Reply=string]
   * @param {Job} job
   * @param {(text: string) => void} onReport
   * @returns {Promise<Reply>}
   */
  run(job, onReport = () => {}) {
    return new Promise((resolve, reject) => {
      this.#worker.onmessage = (/** @type {MessageEvent<Message>} */ { data }) => {
        if (data.kind === "file") return resolve(/** @type {Reply} */ (data.bytes));
        const { kind, text } = data;
        if (kind === "report") onReport(text);
        else if (kind === "reply") resolve(/** @type {Reply} */ (text));
        // Nobody waits for a search that the page has stopped, so this message is seen only if something else stopped it.
        else reject(new Error(kind === "refusal" ? text : "This host's security policy must allow blob: addresses."));
      };
      this.#worker.onerror = (event) => {
        event.preventDefault();
        this.isBroken = true;
        this.#worker.terminate();
        reject(new Error(`The engine has failed: ${event.message ?? "it could not be fetched. Reload the page."}`));
      };
      this.#worker.postMessage(job);
    });
  }
}

/** Starts workers as they are needed, and keeps them for their transposition tables. */
export class Pool {
  /** @type {Instance[]} */
  #idle = [];
  /** @type {((value?: unknown) => void)[]} */
  #waiting = [];
  #room;
  #moduleName;

  /**
   * @param {number} size
   * @param {ModuleName} moduleName
   */
  constructor(size, moduleName = "engine") {
    this.#room = size;
    this.#moduleName = moduleName;
  }

  /**
   * @template T
   * @param {(instance: Instance) => Promise<T>} work
   */
  async lend(work) {
    const module = await compiled(this.#moduleName);
    while (this.#room === 0) await new Promise((wake) => this.#waiting.push(wake));
    const instance = this.#idle.pop() ?? new Instance(module);
    this.#room -= 1;
    try {
      return await work(instance);
    } finally {
      if (!instance.isBroken) this.#idle.push(instance);
      this.#room += 1;
      this.#waiting.shift()?.();
    }
  }
}

/** Two, so that a long PGN holds up no other request. */
const answerers = new Pool(2);

/**
 * @param {string} address
 * @param {Job["body"]} body
 */
export function ask(address, body = new ArrayBuffer(0)) {
  return answerers.lend((instance) => instance.run({ address, body }));
}
