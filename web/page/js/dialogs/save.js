import * as api from "../api.js";
import { find, html, onClick, part } from "../dom.js";
import { clearMessages, complain } from "../messages.js";
import { beforeRetry, trouble } from "../trouble.js";
import { wireDialog } from "./dialog.js";

/** @import { Session } from "../session.js" */
/** @import { Study } from "../study.js" */

const CONFIRMATION_MS = 1500;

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

/**
 * @param {string} id
 * @param {{ value: string }} source
 */
function wireCopy(id, source) {
  const label = part(id).textContent;
  onClick(id, () => {
    navigator.clipboard.writeText(source.value).then(() => {
      part(id).textContent = "Copied";
      setTimeout(() => part(id).replaceChildren(label), CONFIRMATION_MS);
    }, complain);
  });
}

/** @param {Session} session */
export function wireSave(session) {
  const fen = find("save-fen", HTMLInputElement);
  const pgn = find("save-pgn", HTMLTextAreaElement);
  let openings = 0;

  /** @param {string} text */
  function offer(text) {
    pgn.value = text;
    for (const id of ["copy-pgn", "download"]) find(id, HTMLButtonElement).disabled = text === "";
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
    fen.value = session.view.fen;
    offer("");
    fetchPgn();
  });
  wireCopy("copy-fen", fen);
  wireCopy("copy-pgn", pgn);
  onClick("download", () => {
    const href = URL.createObjectURL(new Blob([pgn.value], { type: "application/x-chess-pgn" }));
    html("a", { href, download: `${session.study.variant}.pgn` }).click();
    URL.revokeObjectURL(href);
  });
}
