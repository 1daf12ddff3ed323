// Loading a FEN, a PGN, a file, or a recent game.

import * as api from "../api.js";
import { find, onSubmit, part } from "../dom.js";
import { formatOf, isEpdLine } from "../formats.js";
import { follow } from "../links/follow.js";
import { clearMessages, complain } from "../messages.js";
import { listGames } from "../panels/about.js";
import { pack } from "../saved.js";
import { forget, newEntry, recentGames } from "../storage/recent.js";
import { beginProblem } from "../tasks/problem.js";
import { ask } from "./ask.js";
import { wireDialog } from "./dialog.js";
import { describe, offer } from "./listing.js";

/** @import { Session } from "../session.js" */
/** @import { SavedGame } from "../storage/keys.js" */

/** @param {Session} session */
export function wireLoad(session) {
  const game = find("load-game", HTMLSelectElement);
  const picker = find("load-file", HTMLInputElement);
  const encoding = find("load-encoding", HTMLSelectElement);
  /** @type {File | undefined} It is read again when its encoding or its game is chosen. */
  let chosenFile;
  listGames(session, game);

  /** @param {SavedGame} saved */
  async function open(saved) {
    if (await session.open({ analysing: session.analysing, ...saved })) dialog.close();
  }

  async function loadFen() {
    const text = find("load-fen", HTMLInputElement).value;
    if (isEpdLine(text)) return loadGames(new Blob([text]));
    await open({ record: await api.begin(game.value, text) });
  }

  /** @param {Blob} bytes A file, or text that was typed. */
  async function loadGames(bytes) {
    const isRereading = bytes === chosenFile;
    chosenFile = bytes instanceof File ? bytes : undefined;
    const format = await formatOf(bytes);
    /** @type {api.GameFile} */
    const file = { bytes, format, encoding: bytes instanceof File ? encoding.value : "utf-8", variant: game.value };
    const { mostBytes } = session.catalogue;
    clearMessages();
    if (bytes.size > mostBytes) {
      throw new Error(`The ${format.toUpperCase()} is larger than the limit of ${mostBytes / 2 ** 20} MB.`);
    }
    const { games, isCutShort } = await api.listFile(file);
    /**
     * @param {number} index
     * @returns {Promise<void>}
     */
    async function read(index) {
      const { record, problem } = await api.readFile(file, index);
      if (problem) {
        const next = games.findIndex(({ error }, later) => later > index && !error);
        if (await beginProblem(session, record, problem, next < 0 ? undefined : () => read(next))) dialog.close();
        return;
      }
      const isCopy = bytes instanceof File || games.length > 1;
      await open({ record, isLoaded: record.nodes.length > 0, entry: newEntry(isCopy) });
    }
    if (games.length <= 1) return read(0);
    const count = `${isCutShort ? "the first " : ""}${games.length} ${format === "epd" ? "positions" : "games"}`;
    offer(
      `Choose among ${count}, read as ${session.gameNamed(file.variant).title} unless they name their game`,
      games.map(({ title, error }, index) => ({ title, remark: error ?? "", open: () => read(index) })),
    );
    // A menu that is being walked with the arrow keys keeps the focus.
    if (!isRereading) part("load-choices").querySelector("button")?.focus();
  }

  function offerRecent() {
    const recent = recentGames(pack(session)).map((saved) => {
      const { title, remark } = describe(saved, session.catalogue);
      async function remove() {
        if (!(await ask(`Remove “${title}” (${remark}) for good?`, "Keep it", ["Remove it"]))) return;
        forget(saved);
        // There may now be room for the game on the board.
        session.store();
        offerRecent();
      }
      return { title, remark, open: () => open(saved), remove };
    });
    offer("Recent games", recent);
  }

  const dialog = wireDialog("load", () => {
    game.value = session.study.variant;
    encoding.selectedIndex = 0;
    chosenFile = undefined;
    offerRecent();
  });

  onSubmit("fen-form", () => loadFen().catch(complain));
  onSubmit("link-form", () => follow(session, find("load-link", HTMLInputElement).value).catch(complain));
  onSubmit("pgn-form", () => loadGames(new Blob([find("load-pgn", HTMLTextAreaElement).value])).catch(complain));
  picker.addEventListener("change", () => {
    if (picker.files?.[0]) loadGames(picker.files[0]).catch(complain);
    picker.value = "";
  });
  for (const menu of [game, encoding]) {
    menu.addEventListener("change", () => chosenFile && loadGames(chosenFile).catch(complain));
  }
  window.addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  window.addEventListener("drop", (event) => {
    const dropped = event.dataTransfer?.files[0];
    if (!dropped) return;
    event.preventDefault();
    if (!dialog.open) part("open-load").click();
    loadGames(dropped).catch(complain);
  });
}
