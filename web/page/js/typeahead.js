// Holds the input that comes while a game loads or a move is being made, and delivers it afterwards, in order.
// So a fast user loses nothing, and nothing acts on a game that is about to go.

const EDITING = /^(.|Backspace|Enter)$/u;

/** @type {(KeyboardEvent | MouseEvent)[]} */
let held = [];
let loads = 0;
/** Whether what is held came during a load. All later input must then wait behind it. */
let isBehindLoad = false;
let isDelivering = false;
/** @type {{ isBusy: boolean, settled: () => Promise<unknown> } | undefined} */
let actions;

/**
 * Holds input until `load` ends. If that fails or gives `false`, the input is dropped, as its game has not come.
 * @template T
 * @param {Promise<T>} load
 */
export async function holdingInput(load) {
  let hasWorked = false;
  countLoads(1);
  try {
    const result = await load;
    hasWorked = result !== false;
    return result;
  } finally {
    if (!hasWorked) held = [];
    countLoads(-1);
    deliver();
  }
}

/** @param {number} change */
function countLoads(change) {
  loads += change;
  document.querySelector("main")?.setAttribute("aria-busy", String(loads > 0));
}

/** @param {KeyboardEvent | MouseEvent} event */
function mustWait(event) {
  const { target } = event;
  if (!event.isTrusted || !(target instanceof Element) || target.closest("#question, .promotion")) return false;
  const isLoading = loads > 0 || (isBehindLoad && held.length > 0);
  const isOnBoard = target.closest("#board") !== null;
  if (!isLoading && !(isOnBoard && (actions?.isBusy || held.length > 0))) return false;
  if (event instanceof KeyboardEvent) {
    const isBrowsers = event.ctrlKey || event.metaKey || event.altKey || /^(Tab|F\d+)$/.test(event.key);
    return !isBrowsers && !(event.key === "Escape" && target.closest("dialog"));
  }
  if (event.button !== 0) return false;
  // A dialog is its own target only on its backdrop, through which the board shows.
  if (isOnBoard || target instanceof HTMLDialogElement) return event.type !== "click" || !isOnBoard;
  return !event.type.startsWith("pointer") && target.closest("button") !== null && !target.closest("dialog");
}

/** @param {KeyboardEvent} event */
function replayKey(event) {
  const { key } = event;
  const target = document.activeElement ?? document.body;
  if (!target.dispatchEvent(new KeyboardEvent("keydown", event))) return;
  // The browser does nothing of its own for a key that a script sends.
  if (target instanceof HTMLButtonElement && target === event.target && /^(Enter| )$/.test(key)) target.click();
  const isField = target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;
  if (!isField || target.selectionStart === null || !EDITING.test(key)) return;
  if (key === "Enter" && target instanceof HTMLInputElement) return target.form?.requestSubmit();
  const [start, end] = [target.selectionStart, target.selectionEnd ?? 0];
  if (key === "Backspace") target.setRangeText("", start === end ? Math.max(start - 1, 0) : start, end, "end");
  else target.setRangeText(key === "Enter" ? "\n" : key, start, end, "end");
  target.dispatchEvent(new Event("input", { bubbles: true }));
}

/** @param {KeyboardEvent | MouseEvent} event */
function replay(event) {
  if (event instanceof KeyboardEvent) return replayKey(event);
  if (event.type !== "click") {
    const board = document.elementFromPoint(event.clientX, event.clientY)?.closest("#board");
    // The board must hear of every release, or it would go on holding a piece.
    const hearer = event.type === "pointerup" ? document.getElementById("board") : board;
    return hearer?.dispatchEvent(new PointerEvent(event.type, event));
  }
  const button = event.target instanceof Element ? event.target.closest("button") : null;
  if (button?.checkVisibility()) button.click();
}

async function deliver() {
  if (isDelivering) return;
  isDelivering = true;
  while (held.length > 0) {
    await actions?.settled();
    // A load has several steps, and its dialog closes after the last.
    if (isBehindLoad) await new Promise((resolve) => setTimeout(resolve));
    if (loads > 0) break;
    const event = actions?.isBusy ? undefined : held.shift();
    if (event) replay(event);
  }
  isDelivering = false;
}

/** @param {NonNullable<typeof actions>} queue */
export function wireTypeahead(queue) {
  actions = queue;
  for (const type of /** @type {const} */ (["keydown", "pointerdown", "mousedown", "pointerup", "click"])) {
    /** @param {KeyboardEvent | MouseEvent} event */
    const hold = (event) => {
      if (event.defaultPrevented || !mustWait(event)) return;
      // A press must not move the focus from under the keys that wait before it.
      if (!type.startsWith("pointer")) event.preventDefault();
      event.stopPropagation();
      isBehindLoad = loads > 0 || (isBehindLoad && held.length > 0);
      held.push(event);
      deliver();
    };
    // The window's listeners, which drop stray clicks, come first.
    document.addEventListener(type, hold, { capture: true });
  }
}
