// The problems that the user has solved. A tick belongs to the problem, whichever file or link it came in.

import { shared } from "../storage/keys.js";

/** @type {Set<string>} The ticks for which the storage had no room. They last until the page is left. */
const unstored = new Set();

/** @returns {Set<string>} Their ids. */
export function solvedProblems() {
  const stored = shared.read("solved");
  return new Set([...(Array.isArray(stored) ? stored : []), ...unstored]);
}

/**
 * @param {string[]} ids
 * @returns {boolean} Whether there was room.
 */
export function markSolved(ids) {
  if (shared.write("solved", [...new Set([...solvedProblems(), ...ids])])) return true;
  for (const id of ids) unstored.add(id);
  return false;
}
