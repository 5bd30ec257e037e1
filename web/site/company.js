// What the page does for a match over the network: it remembers the seat through a reload, and calls the player back.

const SEAT_KEY = "life-for-two seat";
const TITLE = document.title;

/** Whether this tab was in such a match before it was loaded again. */
export function heldSeat() {
  try {
    return sessionStorage.getItem(SEAT_KEY) === location.pathname;
  } catch {
    // Where the browser keeps nothing, there is no seat to go back to either.
    return false;
  }
}

/** @param {boolean} holdsSeat */
export function noteSeat(holdsSeat) {
  try {
    if (holdsSeat) sessionStorage.setItem(SEAT_KEY, location.pathname);
    else sessionStorage.removeItem(SEAT_KEY);
  } catch {
    // See above.
  }
}

export function callForAttention() {
  if (document.hasFocus() && !document.hidden) return;
  document.title = `● Your rival is here: ${TITLE}`;
  addEventListener("focus", () => (document.title = TITLE), { once: true });
}
