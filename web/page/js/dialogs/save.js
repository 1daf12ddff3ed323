// The Save dialog: the position as FEN, the game or its collection as PGN, and an export of all stored games.

import * as api from "../api.js";
import { currentIndex, openCollection } from "../collections/collection.js";
import { find, onClick, setText } from "../dom.js";
import { clearMessages, showError } from "../messages.js";
import { beforeRetry, outage } from "../outage.js";
import { pack } from "../saved.js";
import { exportEverything } from "../storage/export.js";
import { editedVersions } from "../storage/recent.js";
import { Study } from "../study.js";
import { download, fileNameOf, wireCopy } from "../transfer.js";
import { holdingInput } from "../typeahead.js";
import { wireDialog } from "./dialog.js";

/** @import { Collection } from "../collections/collection.js" */
/** @import { Session } from "../session.js" */

/**
 * PGN has no tag for a resignation, so that goes in a last comment.
 * @param {Study} study
 */
function pgnOf(study) {
  const record = study.record();
  const last = record.nodes[study.plies().indexOf(study.root.end())];
  if (last && study.ending) last.after = [...last.after, study.ending];
  return api.writePgn(record);
}

/** @param {string} text */
function pgnFile(text) {
  return new Blob([text], { type: "application/x-chess-pgn" });
}

/**
 * The games of a collection that can be read, with the user's changes.
 * @param {Session} session
 * @param {Collection} collection
 */
async function pgnOfAll(session, { id, file }) {
  // The storage may have had no room for the game on the board.
  const edited = editedVersions(id).set(currentIndex(session), pack(session));
  const games = [];
  for (const [index, text] of (await api.splitPgn(file)).entries()) {
    const own = edited.get(index);
    if (text) games.push((own ? await pgnOf(new Study(own.record, own.ending)) : text).trimEnd());
  }
  return `${games.join("\n\n")}\n`;
}

/**
 * @param {Session} session
 * @returns {() => void} Shows the button if the game on the board is one of a PGN file's.
 */
function wireCollectionDownload(session) {
  const button = find("download-collection", HTMLButtonElement);
  let isWriting = false;
  onClick(button.id, async () => {
    const collection = openCollection();
    if (!collection || isWriting) return;
    isWriting = true;
    const text = await holdingInput(pgnOfAll(session, collection)).catch(showError);
    isWriting = false;
    if (text) download(pgnFile(text), `${collection.name.replace(/\.\w+$/, "")}.pgn`);
  });
  return () => {
    const { file, items = [], isCutShort } = openCollection() ?? {};
    const count = items.filter(({ error }) => !error).length;
    button.hidden = file?.format !== "pgn" || currentIndex(session) < 0 || count < 2;
    const games = count < items.length ? `the ${count} readable games` : `all ${count} games`;
    button.textContent = `Download ${isCutShort ? "all the file's games" : games}`;
  };
}

/** @param {Session} session */
export function wireSave(session) {
  const fen = find("save-fen", HTMLInputElement);
  const pgn = find("save-pgn", HTMLTextAreaElement);
  const [offerFen, offerPgn] = [wireCopy("copy-fen", fen), wireCopy("copy-pgn", pgn)];
  const offerCollection = wireCollectionDownload(session);
  let openings = 0;

  /** @param {string} text */
  function offer(text) {
    offerPgn(text);
    find("download", HTMLButtonElement).disabled = text === "";
  }

  /** Goes on trying for as long as the server is away. */
  async function fetchPgn() {
    const opening = ++openings;
    const isWanted = () => dialog.open && opening === openings;
    while (isWanted()) {
      try {
        const text = await pgnOf(session.study);
        if (!isWanted()) return;
        clearMessages();
        return offer(text);
      } catch (problem) {
        showError(problem);
        if (!outage()) return;
        await beforeRetry();
      }
    }
  }

  const dialog = wireDialog("save", () => {
    offerFen(session.view.fen);
    offer("");
    offerCollection();
    fetchPgn();
  });
  const where = `This browser stores your games for ${location.host} only, and may erase them if you stay away.`;
  setText("export-note", `${where} An export holds them all, and Load reads it back on any Dilaram board.`);
  onClick("export", async () => download(await exportEverything(session), "dilaram-export.json"));
  onClick("download", () => download(pgnFile(pgn.value), `${fileNameOf(session.study)}.pgn`));
}
