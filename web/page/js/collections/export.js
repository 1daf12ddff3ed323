// The collections and the solved problems, as part of an export.

import * as api from "../api.js";
import { outage } from "../outage.js";
import { newId } from "../storage/recent.js";
import { storedCopyOf, storedFile, storedFiles, storeFile } from "./files.js";
import { markSolved, solvedProblems } from "./solved.js";

/** @import { StoredFile } from "./files.js" */

/**
 * @typedef {object} ExportedCollections
 * @property {(Omit<StoredFile, "bytes"> & { base64: string })[]} [collections]
 * @property {string[]} [solved]
 */

/** `String.fromCharCode` takes only so many arguments. */
const CHUNK_BYTES = 8192;

/** @param {ArrayBuffer} buffer */
function base64Of(buffer) {
  const bytes = new Uint8Array(buffer);
  let text = "";
  for (let start = 0; start < bytes.length; start += CHUNK_BYTES) {
    text += String.fromCharCode(...bytes.subarray(start, start + CHUNK_BYTES));
  }
  return btoa(text);
}

/** @returns {Promise<ExportedCollections>} */
export async function exportCollections() {
  const collections = (await storedFiles()).map(({ bytes, ...file }) => ({ ...file, base64: base64Of(bytes) }));
  return { collections, solved: [...solvedProblems()] };
}

/**
 * Throws unless the file can be listed.
 * @param {NonNullable<ExportedCollections["collections"]>[number]} exported
 */
async function importFile({ id, name, base64, format, encoding, variant, opened }) {
  const bytes = Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)).buffer;
  if (await storedCopyOf(bytes)) return "here already";
  if (![id, name, encoding, variant].every((text) => typeof text === "string") || !["pgn", "epd"].includes(format)) {
    throw new Error("The collection is damaged.");
  }
  await api.listFile({ bytes: new Blob([bytes]), format, encoding, variant });
  const freeId = /^\w+$/.test(id) && !(await storedFile(id)) ? id : newId();
  const file = { id: freeId, name, bytes, format, encoding, variant, opened: Number(opened) || Date.now() };
  return (await storeFile(file)) ? "imported" : "left out, as the storage is full";
}

/**
 * Adds what this browser lacks, and replaces nothing.
 * @param {ExportedCollections} contents
 * @returns {Promise<string>} What was done, in sentences for the user. Empty if the export has none of these.
 */
export async function importCollections({ collections, solved }) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const file of Array.isArray(collections) ? collections : []) {
    const outcome = await importFile(file).catch(() => {
      // A file that could not be checked is not damaged.
      if (outage()) throw new Error(outage());
      return "unreadable";
    });
    counts.set(outcome, (counts.get(outcome) ?? 0) + 1);
  }
  const ids = Array.isArray(solved) ? solved.filter((id) => typeof id === "string") : [];
  const sentences = [
    counts.size > 0 && `Collections: ${[...counts].map(([outcome, count]) => `${count} ${outcome}`).join(", ")}.`,
    ids.length > 0 && `Solved problems: ${ids.length}${markSolved(ids) ? "" : ", left out, as the storage is full"}.`,
  ];
  return sentences.filter(Boolean).join(" ");
}
