// Converts the page's state to and from the form in which it is stored.

import * as api from "./api.js";
import { Study } from "./study.js";

/** @import { SavedGame } from "./storage/keys.js" */
/** @import { Ply } from "./study.js" */

/** @typedef {Awaited<ReturnType<typeof unpack>>} State */

/**
 * @param {Study} study
 * @param {Ply} ply
 */
export async function viewOf(study, ply) {
  ply.view ??= await api.view(study.line(ply));
  return ply.view;
}

/**
 * Fetches all that is needed to show `saved`, so that a failure changes nothing.
 * @param {SavedGame} saved
 */
export async function unpack(saved) {
  const { record, ending, at = -1, made = [], match = null, analysing = !match } = saved;
  const study = new Study(record, ending);
  // A lichess study says from which side it is seen.
  const flipped = saved.flipped ?? study.tag("Orientation").toLowerCase() === "black";
  for (const { at: index, result, ending: why } of saved.formerEnds ?? []) {
    study.plyAt(index).conclusion = { result, ending: why };
  }
  for (const [index, score] of saved.scores?.entries() ?? []) study.plyAt(index - 1).score ??= score ?? undefined;
  const ply = study.plyAt(at);
  await viewOf(study, study.root.end());
  const view = made.length > 0 ? await api.view(study.line(ply), made) : await viewOf(study, ply);
  const { isLoaded = false, task = null, review = null } = saved;
  return { study, ply, made, view, match, flipped, analysing, isLoaded, task, review };
}

/**
 * @param {State} state
 * @returns {SavedGame}
 */
export function pack({ study, ply, made, match, flipped, analysing, isLoaded, task, review }) {
  const plies = [study.root, ...study.plies()];
  const end = study.root.end();
  const formerEnds = plies.flatMap((each, index) =>
    each.conclusion && each !== end ? [{ at: index - 1, ...each.conclusion }] : [],
  );
  const scores = plies.map((each) => each.score ?? null);
  const [record, at] = [study.record(), plies.indexOf(ply) - 1];
  const { ending } = study;
  return { record, ending, formerEnds, at, made, match, flipped, analysing, isLoaded, scores, task, review };
}
