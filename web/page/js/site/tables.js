// Builds small endgame tables in a worker of their own, keeps them, and passes them to the workers that search.

import { FOLDER, openCache } from "./files.js";
import { ask, Pool } from "./workers.js";

/** @import { TablePlan } from "./messages.js" */
/** @import { Instance } from "./workers.js" */

/** @type {Map<string, ArrayBuffer>} The files of the slices that are at hand, by name. */
const files = new Map();
const builders = new Pool(1, "solver");

/** @param {string} name */
function addressOf(name) {
  return `${FOLDER}tables/${name}`;
}

/**
 * Takes a slice from an earlier visit. One that is damaged is left to be built again.
 * @param {string} name
 */
async function recall(name) {
  if (files.has(name)) return;
  const kept = await (await openCache())?.match(addressOf(name));
  if (!kept) return;
  const bytes = await kept.arrayBuffer();
  await ask(`/slice/${name}`, bytes);
  files.set(name, bytes);
}

/**
 * What a search wants of the tables, with only the slices that are still missing.
 * @param {ArrayBuffer} request
 * @returns {Promise<TablePlan>}
 */
export async function planTable(request) {
  /** @type {TablePlan} */
  const plan = JSON.parse(await ask("/table/plan", request));
  for (const name of plan.slices) await recall(name).catch(() => {});
  return { ...plan, slices: plan.slices.filter((name) => !files.has(name)) };
}

/** @param {Instance} instance */
export async function supplyTables(instance) {
  for (const [name, body] of files) {
    if (instance.slices.has(name)) continue;
    await instance.run({ address: `/slice/${name}`, body });
    instance.slices.add(name);
  }
}

/**
 * A slice that has been begun is finished, since the next position probably needs it too.
 * @param {string[]} slices
 * @param {AbortSignal} signal
 */
export function buildTable(slices, signal) {
  return builders.lend(async (instance) => {
    for (const name of slices) {
      if (signal.aborted || files.has(name)) continue;
      await supplyTables(instance);
      /** @type {ArrayBuffer} */
      const bytes = await instance.run({ address: `/build-slice/${name}`, body: new ArrayBuffer(0) });
      await (await openCache())?.put(addressOf(name), new Response(bytes)).catch(() => {});
      files.set(name, bytes);
    }
  });
}
