// The ways out of the page: the clipboard, and downloads.

import { find, html } from "./dom.js";
import { showError } from "./messages.js";

const CONFIRMATION_MS = 1500;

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
