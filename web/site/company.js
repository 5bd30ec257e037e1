// What the page does for a match over the network: it keeps the way back through a reload, and calls the player back.

// Other copies of the game may share this origin.
const WAY_BACK_KEY = `life-for-two way back 1 ${location.pathname}`;
const TITLE = document.title;

/** Gives the way back into the game that this tab was in before it was loaded again, as JSON. */
export function keptWayBack() {
  try {
    return sessionStorage.getItem(WAY_BACK_KEY);
  } catch {
    // Where the browser keeps nothing, there is no seat to go back to either.
    return null;
  }
}

/** @param {object | null} wayBack */
export function keepWayBack(wayBack) {
  try {
    if (wayBack) sessionStorage.setItem(WAY_BACK_KEY, JSON.stringify(wayBack));
    else sessionStorage.removeItem(WAY_BACK_KEY);
  } catch {
    // See above.
  }
}

export function callForAttention() {
  if (document.hasFocus() && !document.hidden) return;
  document.title = `● Your rival is here: ${TITLE}`;
  addEventListener("focus", () => (document.title = TITLE), { once: true });
}
