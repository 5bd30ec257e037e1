// The page's address and history: the link that is being followed, and the Back button.

/** @import { Send } from "./messages.js" */

const LINK = /^#(replay|puzzle|join)=/;
/** Marks the entry in the history that stands for every screen but the first. */
const AWAY = "away";

let shown = { link: "", isAway: false };

function hasLink() {
  return LINK.test(location.hash);
}

/**
 * Keeps a link in the address for as long as a reload should follow it.
 * @param {string} link
 * @param {boolean} isAway
 */
export function followAddress(link, isAway) {
  if (link === shown.link && isAway === shown.isAway) return;
  shown = { link, isAway };
  writeAddress();
}

function writeAddress() {
  const plain = location.pathname + location.search;
  if (shown.isAway && history.state !== AWAY) {
    history.replaceState(null, "", plain);
    history.pushState(AWAY, "", plain);
  }
  history.replaceState(history.state, "", plain + shown.link);
}

/** @param {Send} send */
export function passAddress(send) {
  const passLink = () => send({ type: "link", fragment: (shown.link = location.hash) });
  if (hasLink()) passLink();
  addEventListener("popstate", () => {
    if (hasLink()) return passLink();
    if (!shown.isAway || history.state === AWAY) return;
    send({ type: "back" });
    // The game may ask first, and stay.
    writeAddress();
  });
}
