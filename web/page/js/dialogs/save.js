// The Save dialog: the position as FEN, the game as PGN, and an export of all stored games.

import * as api from "../api.js";
import { find, onClick, setText } from "../dom.js";
import { clearMessages, showError } from "../messages.js";
import { beforeRetry, outage } from "../outage.js";
import { exportEverything } from "../storage/export.js";
import { download, fileNameOf, wireCopy } from "../transfer.js";
import { wireDialog } from "./dialog.js";

/** @import { Session } from "../session.js" */
/** @import { Study } from "../study.js" */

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

/** @param {Session} session */
export function wireSave(session) {
  const fen = find("save-fen", HTMLInputElement);
  const pgn = find("save-pgn", HTMLTextAreaElement);
  const [offerFen, offerPgn] = [wireCopy("copy-fen", fen), wireCopy("copy-pgn", pgn)];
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
    fetchPgn();
  });
  const where = `This browser stores your games for ${location.host} only, and may erase them if you stay away.`;
  setText("export-note", `${where} An export holds them all, and Load reads it back on any Dilaram board.`);
  onClick("export", async () => download(await exportEverything(session), "dilaram-export.json"));
  onClick("download", () => {
    download(new Blob([pgn.value], { type: "application/x-chess-pgn" }), `${fileNameOf(session.study)}.pgn`);
  });
}
