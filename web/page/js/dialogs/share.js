// Sharing the board as a link or as a diagram.

import { find, part, setText } from "../dom.js";
import { gameLink, LOCAL_NOTICE, positionLink, problemLink } from "../links/make.js";
import { showError } from "../messages.js";
import { wireCopy } from "../transfer.js";
import { wireDiagram } from "./diagram.js";
import { wireDialog } from "./dialog.js";

/** @import { Session } from "../session.js" */

/** @param {Session} session */
export function wireShare(session) {
  const isWhole = find("share-game", HTMLInputElement);
  const isProblem = find("share-problem", HTMLInputElement);
  const offer = wireCopy("copy-link", find("share-link", HTMLInputElement));
  const resetDiagram = wireDiagram(session);
  let requests = 0;

  async function makeLink() {
    const request = ++requests;
    offer("");
    part("link-error").replaceChildren();
    try {
      const link = await (isProblem.checked ? problemLink : isWhole.checked ? gameLink : positionLink)(session);
      if (request === requests) offer(link);
    } catch (problem) {
      if (request === requests) showError(problem);
    }
  }

  setText("share-notice", LOCAL_NOTICE);
  wireDialog("share", () => {
    const hasProblem = Boolean(session.task?.problem?.epd);
    part("share-problem-choice").hidden = !hasProblem;
    if (hasProblem || isProblem.checked) (hasProblem ? isProblem : isWhole).checked = true;
    makeLink();
    resetDiagram();
  });
  part("share-scope").addEventListener("change", makeLink);
}
