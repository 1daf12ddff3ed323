// Tracks why the engine cannot work just now, such as a server that does not answer.

/** @type {Map<unknown, string>} */
const outages = new Map();
/** @type {Set<() => void>} */
const listeners = new Set();

/** In words for the user. Empty if all is well. */
export function outage() {
  return [...outages.values()].at(-1) ?? "";
}

/**
 * @param {unknown} source
 * @param {string} text Empty once it is over.
 */
export function setOutage(source, text) {
  const before = outage();
  if (text) outages.set(source, text);
  else outages.delete(source);
  if (outage() !== before) for (const listener of listeners) listener();
}

/** @param {() => void} listener */
export function onOutage(listener) {
  listeners.add(listener);
}

/** @param {number} milliseconds */
export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** Waits until it is worth trying again what has failed. */
export function beforeRetry() {
  return pause(1000);
}
