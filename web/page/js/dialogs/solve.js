// The Solve dialog, which solves the position on the board under a stipulation that the user types.

import { openFromFile } from "../collections/collection.js";
import { capitalised, find, onClick, part, setText } from "../dom.js";
import { clearMessages, showError } from "../messages.js";
import { addSolutions, summaryOf } from "../tasks/composed.js";
import { solve } from "../tasks/prover.js";
import { request } from "../transport.js";
import { wireDialog } from "./dialog.js";

/** @import { Session } from "../session.js" */
/** @import { Composition, Solutions } from "../types.js" */

/** @param {string} name */
function field(name) {
  return find(`solve-${name}`, HTMLInputElement);
}

/**
 * The problem that the form describes, as a line of EPD.
 * @param {Session} session
 */
function compose({ study, view }) {
  /** @type {Composition} */
  const composition = {
    variant: study.variant,
    fen: view.fen,
    isWhiteFirst: field("white").checked,
    stipulation: field("stipulation").value,
    mateWith: field("with").value,
    mateOn: field("on").value,
    uncapturable: field("uncapturable").value,
    solutions: field("count").value ? field("count").valueAsNumber : null,
  };
  return request("/api/compose", composition);
}

/** @param {Session} session */
export function wireSolve(session) {
  const form = find("solve-form", HTMLFormElement);
  /** @type {AbortController | null} */
  let solving = null;
  /** @type {{ epd: string, solutions: Solutions } | null} */
  let found = null;

  /** Stops the solver, and clears what it has found. */
  function reset() {
    solving?.abort();
    [solving, found] = [null, null];
    clearMessages();
    for (const id of ["solve-status", "solve-report"]) setText(id, "");
    setText("solve-start", "Solve");
    part("solve-show").hidden = true;
  }

  /** @param {AbortSignal} signal */
  async function run(signal) {
    setText("solve-start", "Stop");
    const epd = await compose(session);
    const solutions = await solve(epd, signal, (words) => setText("solve-status", `${capitalised(words)}…`));
    reset();
    found = { epd, solutions };
    setText("solve-status", summaryOf(solutions));
    setText("solve-report", solutions.report);
    part("solve-show").hidden = solutions.lines.length === 0;
    part(solutions.report ? "solve-report" : "solve-status").scrollIntoView({ block: "nearest" });
  }

  /** @param {string} epd */
  async function openProblem(epd) {
    const file = { bytes: new Blob([epd]), encoding: "utf-8", variant: session.study.variant };
    return openFromFile(session, { ...file, format: "epd" }, 0);
  }

  async function tryIt() {
    if (form.reportValidity() && (await openProblem(await compose(session)))) dialog.close();
  }

  async function showFound() {
    if (!found) return;
    const { epd, solutions } = found;
    if ((await openProblem(epd)) && (await session.act(() => addSolutions(session, solutions)))) dialog.close();
  }

  const dialog = wireDialog("solve", () => {
    reset();
    field(session.view.side).checked = true;
    field("stipulation").select();
  });
  dialog.addEventListener("close", () => dialog.open || reset());
  form.addEventListener("input", reset);
  // The page's input is not held meanwhile, as it is for a form that loads something.
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const wasSolving = solving !== null;
    reset();
    if (wasSolving) return;
    solving = new AbortController();
    const { signal } = solving;
    run(signal).catch((problem) => {
      if (signal.aborted) return;
      reset();
      showError(problem);
    });
  });
  onClick("solve-try", () => tryIt().catch(showError));
  onClick("solve-show", () => showFound().catch(showError));
  session.watch(() => {
    part("open-solve").hidden = session.isInMatch;
  });
}
