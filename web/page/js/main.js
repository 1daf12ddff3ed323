import { Analyst } from "./analyst.js";
import * as api from "./api.js";
import { Board } from "./board/board.js";
import { guardClicks } from "./clicks.js";
import { wireExamples } from "./dialogs/examples.js";
import { wireLearn } from "./dialogs/learn.js";
import { wireLoad } from "./dialogs/load.js";
import { wireNewGame } from "./dialogs/new-game.js";
import { wireSave } from "./dialogs/save.js";
import { wireShare } from "./dialogs/share.js";
import { drawing, onClick, part, setText } from "./dom.js";
import { wireEditor } from "./editor/editor.js";
import { passFocusOn } from "./focus.js";
import { wireKeys } from "./keys.js";
import { followLinks } from "./links/follow.js";
import { complain, warn } from "./messages.js";
import { runOpponent } from "./opponent.js";
import { wireAbout } from "./panels/about.js";
import { wireClocks } from "./panels/clocks.js";
import { wireControls } from "./panels/controls.js";
import { wireEnding } from "./panels/ending.js";
import { wireGraph } from "./panels/graph.js";
import { wireLines } from "./panels/lines.js";
import { wireMoves } from "./panels/moves.js";
import { wirePost } from "./panels/post.js";
import { wireReview } from "./panels/review.js";
import { drawStatus, wireStatus } from "./panels/status.js";
import { unpack } from "./saved.js";
import { Session } from "./session.js";
import { lastGame } from "./storage/keeper.js";
import { prefer, preferences } from "./storage/keys.js";
import { putAside } from "./storage/recent.js";
import { wireCoach } from "./tasks/coach.js";
import { attendTo, monitor } from "./transport.js";
import { onTrouble, trouble } from "./trouble.js";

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
 * @param {string} men Symbols, without a document around them.
 */
function addDrawings(icons, men) {
  const text = icons.replace("</svg>", `${men}</svg>`);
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
    complain(`The last game could not be opened: ${problem instanceof Error ? problem.message : problem}`);
  }
  const [first] = catalogue.games;
  const record = await api.begin(first?.name ?? "", first?.arrays[0]?.fen ?? "");
  return new Session(catalogue, await unpack({ record }));
}

/** @param {Session} session */
function wireLeaving(session) {
  // Every action is stored as it is made. This adds the scores found since.
  window.addEventListener("pagehide", () => session.store());
  window.addEventListener("beforeunload", (event) => {
    if (!session.keeper.isSafe) event.preventDefault();
  });
}

async function start() {
  wireTheme();
  const [catalogue, drawings] = await Promise.all([api.catalogue(), api.drawings()]);
  addDrawings(drawings, catalogue.drawings);
  const session = await firstSession(catalogue);
  session.store();
  await followLinks(session);
  document.querySelector("main")?.removeAttribute("hidden");
  part("loading").hidden = true;

  // Before all that can hide the control that has the focus.
  session.watch(passFocusOn);
  session.watch(() => attendTo(session.study.variant));
  const analyst = new Analyst(session);
  const board = new Board(session, analyst, (choice, awaitsTap) => drawStatus(session, choice, awaitsTap));
  wireStatus(session);
  wireAbout(session);
  wireLines(session, analyst);
  wireEnding(session, analyst);
  wireGraph(session, analyst);
  wireControls(session);
  wireClocks(session);
  wirePost(session);
  wireCoach(session);
  wireReview(session, analyst);
  // After all that can take its room, since it scrolls to the current move.
  wireMoves(session);
  wireNewGame(session);
  wireLearn(session);
  wireEditor(session);
  wireShare(session);
  wireExamples(session);
  wireLoad(session);
  wireSave(session);
  wireKeys(session, analyst, board);
  wireLeaving(session);
  guardClicks();
  runOpponent(session);
  onTrouble(() => {
    warn("engine", trouble());
    session.redraw();
  });
  monitor();
}

start().catch((problem) => (part("loading").hidden ? complain(problem) : setText("loading", problem.message)));
