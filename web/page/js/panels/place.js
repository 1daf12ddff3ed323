// Where a card about the position's moves goes.

/** @param {HTMLElement} card It goes in the left column, unless that lies below the board, out of sight. */
export function placeBesideBoard(card) {
  const narrow = matchMedia("(width < 1120px)");
  const place = () => document.querySelector(narrow.matches ? "#lines" : "aside > .card")?.after(card);
  narrow.addEventListener("change", place);
  place();
}
