// What keeps the engine from working just now, for as long as it does.

/** @type {Map<unknown, string>} */
const troubles = new Map();
/** @type {Set<() => void>} */
const listeners = new Set();

/** In words for the user. Empty if all is well. */
export function trouble() {
  return [...troubles.values()].at(-1) ?? "";
}

/**
 * @param {unknown} source
 * @param {string} text Empty once it is over.
 */
export function setTrouble(source, text) {
  const before = trouble();
  if (text) troubles.set(source, text);
  else troubles.delete(source);
  if (trouble() !== before) for (const listener of listeners) listener();
}

/** @param {() => void} listener */
export function onTrouble(listener) {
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
