// The diagram under Share. The host draws it as SVG, and the browser makes a PNG of that.

import { shapesOf } from "../annotate/comments.js";
import * as api from "../api.js";
import { find, html, onClick, onSubmit, part, setText } from "../dom.js";
import { canAnnotate } from "../edits.js";
import { messageOf, showError } from "../messages.js";
import { download, fileNameOf } from "../transfer.js";

/** @import { Session } from "../session.js" */

const PNG_PIXELS = 1100;
/** The diagram waits this long after a key, so that a half-typed mark gives no error. */
const TYPING_MS = 250;

/**
 * @param {HTMLImageElement} image
 * @returns {Promise<Blob>}
 */
async function rasterise(image) {
  await image.decode();
  const canvas = html("canvas", { width: PNG_PIXELS, height: PNG_PIXELS });
  canvas.getContext("2d")?.drawImage(image, 0, 0, PNG_PIXELS, PNG_PIXELS);
  return new Promise((resolve, reject) => {
    canvas.toBlob((png) => (png ? resolve(png) : reject(new Error("The browser could not make a PNG."))));
  });
}

/**
 * @param {Session} session
 * @returns {() => void} Resets the diagram to the position on the board.
 */
export function wireDiagram(session) {
  const form = find("diagram-form", HTMLFormElement);
  const image = find("diagram", HTMLImageElement);
  const input = (/** @type {string} */ name) => find(`diagram-${name}`, HTMLInputElement);
  const words = (/** @type {string} */ name) => input(name).value.match(/[^\s,]+/g) ?? [];
  /** The position as it was when the dialog opened, since the engine may move meanwhile. */
  let line = session.study.line(session.ply);
  /** @type {string[]} */
  let shapes = [];
  let fileName = "";
  let svg = new Blob();
  let requests = 0;
  let timer = 0;

  /** @param {boolean} isReady */
  function allowDownloads(isReady) {
    for (const id of ["download-svg", "download-png"]) find(id, HTMLButtonElement).disabled = !isReady;
  }

  async function draw() {
    const request = ++requests;
    try {
      const text = await api.diagram({
        line,
        // A Transchess turn in coordinates has commas of its own.
        previews: input("previews")
          .value.split(/,?\s+|,$/)
          .filter(Boolean),
        arrows: words("arrows"),
        rectangles: words("rectangles"),
        shapes,
        flipped: input("flipped").checked,
        coordinates: input("coordinates").checked,
        marksLastTurn: input("last").checked,
      });
      if (request !== requests) return;
      svg = new Blob([text], { type: "image/svg+xml" });
      URL.revokeObjectURL(image.src);
      image.src = URL.createObjectURL(svg);
      setText("diagram-error", "");
      allowDownloads(true);
    } catch (problem) {
      if (request === requests) setText("diagram-error", messageOf(problem));
    }
  }

  /** @param {number} delay */
  function redraw(delay) {
    requests += 1;
    allowDownloads(false);
    clearTimeout(timer);
    timer = window.setTimeout(draw, delay);
  }

  form.addEventListener("input", (event) => redraw(event instanceof InputEvent ? TYPING_MS : 0));
  onSubmit("diagram-form", () => redraw(0));
  onClick("download-svg", () => download(svg, `${fileName}.svg`));
  onClick("download-png", () => rasterise(image).then((png) => download(png, `${fileName}.png`), showError));

  return () => {
    const { study, ply } = session;
    line = study.line(ply);
    shapes = canAnnotate(session) ? shapesOf(ply.after) : [];
    const move = ply.parent ? `-${Math.ceil(ply.count / 2)}-${ply.san.replaceAll(/[^\w-]/g, "")}` : "";
    fileName = `${fileNameOf(study)}${move}`;
    for (const name of ["previews", "arrows", "rectangles"]) input(name).value = "";
    input("flipped").checked = session.flipped;
    part("diagram-co-chess").hidden = !session.game.hasCoSquares;
    redraw(0);
  };
}
