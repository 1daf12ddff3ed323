import * as api from "../api.js";
import { find, onClick } from "../dom.js";
import { clearMessages, complain } from "../messages.js";
import { download, wireCopy } from "../transfer.js";
import { beforeRetry, trouble } from "../trouble.js";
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
        complain(problem);
        if (!trouble()) return;
        await beforeRetry();
      }
    }
  }

  const dialog = wireDialog("save", () => {
    offerFen(session.view.fen);
    offer("");
    fetchPgn();
  });
  onClick("download", () => {
    download(new Blob([pgn.value], { type: "application/x-chess-pgn" }), `${session.study.variant}.pgn`);
  });
}
