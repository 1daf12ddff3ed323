// In a game by link: the link to send, once it is the friend's move or the game is over.

import { find, part, setText } from "../dom.js";
import { LOCAL_NOTICE, moveLink } from "../links/make.js";
import { showError } from "../messages.js";
import { wireCopy } from "../transfer.js";

/** @import { Session } from "../session.js" */

/** @param {Session} session */
export function wireReplyLink(session) {
  const link = find("post-link", HTMLInputElement);
  const offer = wireCopy("copy-post", link);
  let shown = "";

  session.watch(async () => {
    const { study, match, isPlaying } = session;
    const isDue = match?.friend && session.isInMatch && (!isPlaying || study.root.end().side === match.friend.side);
    const state = isDue ? JSON.stringify([match.friend, match.drawOffer, study.mainTurns(), study.result]) : "";
    part("post").hidden = !isDue;
    if (state === shown) return;
    shown = state;
    offer("");
    if (!isDue) return;
    const draw = match.drawOffer && match.drawOffer !== match.friend?.side ? " It offers a draw." : "";
    const next = `Send this link to your friend, and open the one that comes back.${draw}`;
    setText("post-text", `${isPlaying ? next : "This link shows your friend how the game ended."} ${LOCAL_NOTICE}`);
    try {
      const address = await moveLink(session);
      if (state === shown) offer(address);
    } catch (problem) {
      shown = "";
      showError(problem);
    }
  });
}
