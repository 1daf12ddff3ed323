// Starts the page: opens the last game, and connects every panel and dialog to the session.

import { Analyst } from "./analyst.js";
import { wireAnnotating } from "./annotate/panel.js";
import * as api from "./api.js";
import { Board } from "./board/board.js";
import { guardClicks } from "./clicks.js";
import { wireCollection } from "./collections/panel.js";
import { wireExamples } from "./dialogs/examples.js";
import { wireLearn } from "./dialogs/learn.js";
import { wireLoad } from "./dialogs/load.js";
import { wireNewGame } from "./dialogs/new-game.js";
import { wirePuzzles } from "./dialogs/puzzles.js";
import { wireSave } from "./dialogs/save.js";
import { wireShare } from "./dialogs/share.js";
import { wireSolve } from "./dialogs/solve.js";
import { drawing, onClick, part, setText } from "./dom.js";
import { wireEditor } from "./editor/editor.js";
import { wireExplorer } from "./explorer/panel.js";
import { passFocusOn } from "./focus.js";
import { wireKeys } from "./keys.js";
import { warnOfConflicts } from "./links/conflict.js";
import { followLinks } from "./links/follow.js";
import { showError, warn } from "./messages.js";
import { runOpponent } from "./opponent.js";
import { onOutage, outage } from "./outage.js";
import { wireAbout } from "./panels/about.js";
import { wireClocks } from "./panels/clocks.js";
import { wireControls } from "./panels/controls.js";
import { wireDrawOffers } from "./panels/draw-offer.js";
import { wireGameOver } from "./panels/game-over.js";
import { wireGraph } from "./panels/graph.js";
import { wireLines } from "./panels/lines.js";
import { wireMoves } from "./panels/moves.js";
import { wireReplyLink } from "./panels/reply-link.js";
import { wireReview } from "./panels/review.js";
import { drawStatus, wireStatus } from "./panels/status.js";
import { wireTablebase } from "./panels/tablebase.js";
import { runPremoves } from "./premove.js";
import { unpack } from "./saved.js";
import { Session } from "./session.js";
import { wireSounds } from "./sounds.js";
import { lastGame } from "./storage/autosave.js";
import { prefer, preferences } from "./storage/keys.js";
import { putAside } from "./storage/recent.js";
import { wireTabs } from "./storage/tabs.js";
import { wireTaskCard } from "./tasks/card.js";
import { monitor, setCurrentGame } from "./transport.js";
import { wireTypeahead } from "./typeahead.js";

/** @import { Catalogue } from "./types.js" */

function wireTheme() {
  const { dataset } = document.documentElement;
  dataset.theme = preferences().theme ?? "";
  onClick("switch-theme", () => {
    const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    dataset.theme = isDark ? "light" : "dark";
    prefer({ theme: dataset.theme });
  });
}

/**
 * @param {string} icons
 * @param {string} pieces Symbols, without a document around them.
 */
function addDrawings(icons, pieces) {
  const text = icons.replace("</svg>", `${pieces}</svg>`);
  document.body.append(new DOMParser().parseFromString(text, "image/svg+xml").documentElement);
  for (const name of ["data-icon", "data-picture"]) {
    for (const element of document.querySelectorAll(`[${name}]`))
      element.append(drawing(element.getAttribute(name) ?? ""));
  }
}

/**
 * The game that was on the board, or else the first game's start.
 * @param {Catalogue} catalogue
 */
async function firstSession(catalogue) {
  const saved = lastGame();
  try {
    if (saved) return new Session(catalogue, await unpack(saved), saved.entry);
  } catch (problem) {
    if (saved?.record?.nodes) putAside(saved);
    showError(`The last game could not be opened: ${problem instanceof Error ? problem.message : problem}`);
  }
  const [first] = catalogue.games;
  const record = await api.begin(first?.name ?? "", first?.arrays[0]?.fen ?? "");
  return new Session(catalogue, await unpack({ record }));
}

/** @param {Session} session */
function wireLeaving(session) {
  // Every action is stored as it is made. This adds the scores found and the time spent since.
  window.addEventListener("pagehide", () => session.store(true));
  window.addEventListener("beforeunload", (event) => {
    if (!session.autosave.isSafe) event.preventDefault();
  });
}

async function start() {
  wireTheme();
  const [catalogue, drawings] = await Promise.all([api.catalogue(), api.drawings()]);
  addDrawings(drawings, catalogue.drawings);
  const session = await firstSession(catalogue);
  session.store();
  wireTabs(session);
  await followLinks(session);
  document.querySelector("main")?.removeAttribute("hidden");
  part("loading").hidden = true;
  warn("address", catalogue.notice ?? "");

  // This must run before any panel hides the control that has the focus.
  session.watch(passFocusOn);
  session.watch(() => setCurrentGame(session.game.network));
  runPremoves(session);
  const analyst = new Analyst(session);
  const board = new Board(session, analyst, (choice, awaitsTap) => drawStatus(session, choice, awaitsTap));
  wireStatus(session);
  wireAbout(session);
  wireLines(session, analyst);
  wireCollection(session);
  wireExplorer(session);
  wireTablebase(session, analyst);
  wireGraph(session, analyst);
  wireControls(session);
  wireClocks(session);
  wireSounds(session);
  wireDrawOffers(session);
  wireReplyLink(session);
  warnOfConflicts(session);
  wireTaskCard(session);
  wireReview(session, analyst);
  wireGameOver(session);
  const annotate = wireAnnotating(session, board);
  // The move list scrolls to the current move, so it comes after the panels that change its height.
  wireMoves(session);
  wireNewGame(session);
  wireLearn(session);
  wireEditor(session);
  wireShare(session);
  wirePuzzles(session);
  wireSolve(session);
  wireExamples(session);
  wireLoad(session);
  wireSave(session);
  wireKeys(session, analyst, board, annotate);
  wireLeaving(session);
  guardClicks();
  wireTypeahead(session);
  runOpponent(session);
  onOutage(() => {
    warn("engine", outage());
    session.redraw();
  });
  monitor();
}

start().catch((problem) => (part("loading").hidden ? showError(problem) : setText("loading", problem.message)));
