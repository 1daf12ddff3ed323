// The ways out of the page: the clipboard, and downloads.

import { find, html } from "./dom.js";
import { showError } from "./messages.js";

/** @import { Study } from "./study.js" */

const CONFIRMATION_MS = 1500;
/** File systems allow 255 bytes, and a character takes up to four. */
const MAX_NAME_CHARACTERS = 56;

/**
 * @param {string} id A button.
 * @param {HTMLInputElement | HTMLTextAreaElement} source
 * @returns {(text: string) => void} Sets what there is to copy.
 */
export function wireCopy(id, source) {
  const button = find(id, HTMLButtonElement);
  const label = button.textContent;
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(source.value);
      button.textContent = "Copied";
      setTimeout(() => button.replaceChildren(label), CONFIRMATION_MS);
    } catch {
      source.select();
      showError("The browser does not let this page copy. The text is selected, so that you can.");
    }
  });
  return (text) => {
    source.value = text;
    button.disabled = text === "";
  };
}

/**
 * @param {Blob} content
 * @param {string} name
 */
export function download(content, name) {
  const href = URL.createObjectURL(content);
  html("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/**
 * A file's name without its ending: the players and the date, or else the title of the study or problem.
 * @param {Study} study
 */
export function fileNameOf(study) {
  const players = [study.tag("White"), study.tag("Black")].filter(Boolean).join(" vs ");
  const title = players || study.tag("Event") || study.tag("ChapterName") || study.variant;
  /** @param {string} text */
  const cleaned = (text) => text.match(/[\p{L}\p{M}\p{N}]+/gu)?.join("-") ?? "";
  const name = [...(cleaned(title) || cleaned(study.variant))].slice(0, MAX_NAME_CHARACTERS).join("");
  return cleaned(`${name} ${/^[\d.]{4,10}/.exec(study.tag("Date"))?.[0] ?? ""}`);
}
