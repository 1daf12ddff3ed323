// The Load dialog: a FEN, a link, PGN, EPD, an export or a recent game.

import * as api from "../api.js";
import { collect, openFromFile, openItem } from "../collections/collection.js";
import { find, onSubmit, part, setText } from "../dom.js";
import { checkSize, formatOf, isEpdLine } from "../formats.js";
import { listGames } from "../games.js";
import { follow } from "../links/follow.js";
import { clearMessages, showError } from "../messages.js";
import { pack } from "../saved.js";
import { importEverything, isExport } from "../storage/export.js";
import { forget, recentGames } from "../storage/recent.js";
import { holdingInput } from "../typeahead.js";
import { ask } from "./ask.js";
import { offerCollections } from "./collections.js";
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
  listGames(game);

  /** @param {SavedGame} saved */
  async function open(saved) {
    if (await session.open({ analysing: session.analysing, ...saved })) dialog.close();
  }

  async function loadFen() {
    const text = find("load-fen", HTMLInputElement).value;
    if (isEpdLine(text)) return loadGames(new Blob([text]));
    await open({ record: await api.begin(game.value, text) });
  }

  /** @param {Blob} file */
  async function loadExport(file) {
    clearMessages();
    setText("load-note", await importEverything(file));
    offerRecent();
  }

  /**
   * Offers to read a file as the game that its moves fit.
   * @param {api.GameFile} file
   * @param {string} fitting
   */
  async function offerGame({ format, variant }, fitting) {
    const [better, chosen] = [fitting, variant].map((name) => session.gameNamed(name).title);
    const moves = format === "epd" ? "solutions" : "moves";
    const question = `The ${moves} in this ${format.toUpperCase()} fit ${better} better than ${chosen}.`;
    if (!(await ask(question, `Read as ${better}`, [`Keep ${chosen}`]))) game.value = fitting;
    return game.value;
  }

  /**
   * @param {Blob} bytes A file, or text that was typed.
   * @param {boolean} isGameChosen Whether the user has just chosen the game to read it as.
   */
  async function loadGames(bytes, isGameChosen = false) {
    if (await isExport(bytes)) return loadExport(bytes);
    const isRereading = bytes === chosenFile;
    chosenFile = bytes instanceof File ? bytes : undefined;
    const format = await formatOf(bytes);
    /** @type {api.GameFile} */
    const file = { bytes, format, encoding: bytes instanceof File ? encoding.value : "utf-8", variant: game.value };
    clearMessages();
    checkSize(bytes, format.toUpperCase(), session.catalogue);
    let listing = await api.listFile(file);
    if (listing.fittingGame && !isGameChosen) {
      file.variant = await offerGame(file, listing.fittingGame);
      listing = await api.listFile(file);
    }
    const { games, isCutShort } = listing;
    /** @param {number} index */
    async function read(index) {
      const opening =
        games.length > 1
          ? collect(file, listing).then((collection) => openItem(session, collection, index))
          : openFromFile(session, file, index);
      if (await holdingInput(opening)) dialog.close();
      if (games[index]?.warning) showError(games[index].warning);
    }
    if (games.length <= 1) return read(0);
    const count = `${isCutShort ? "the first " : ""}${games.length} ${format === "epd" ? "positions" : "games"}`;
    offer(
      `Choose among ${count}, read as ${session.gameNamed(file.variant).title} unless they name their game`,
      games.map(({ title, error, warning }, index) => ({
        title,
        remark: error ?? warning ?? "",
        open: () => read(index),
      })),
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
    offerCollections(session, dialog).catch(showError);
  }

  const dialog = wireDialog("load", () => {
    game.value = session.study.variant;
    encoding.selectedIndex = 0;
    chosenFile = undefined;
    setText("load-note", "");
    offerRecent();
  });

  onSubmit("fen-form", () => loadFen().catch(showError));
  onSubmit("link-form", () => follow(session, find("load-link", HTMLInputElement).value).catch(showError));
  onSubmit("pgn-form", () => loadGames(new Blob([find("load-pgn", HTMLTextAreaElement).value])).catch(showError));
  picker.addEventListener("change", () => {
    if (picker.files?.[0]) loadGames(picker.files[0]).catch(showError);
    picker.value = "";
  });
  for (const menu of [game, encoding]) {
    menu.addEventListener("change", () => chosenFile && loadGames(chosenFile, menu === game).catch(showError));
  }
  window.addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  window.addEventListener("drop", (event) => {
    const dropped = event.dataTransfer?.files[0];
    if (!dropped) return;
    event.preventDefault();
    if (!dialog.open) part("open-load").click();
    loadGames(dropped).catch(showError);
  });
}
