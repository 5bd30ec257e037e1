// Keeping the screen on while the player watches, thinks or waits.

let isWanted = false;
/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let lock;

function ask() {
  if (!isWanted || lock || document.hidden) return;
  const forget = () => void (lock === asked && (lock = undefined));
  const asked = navigator.wakeLock
    ?.request("screen")
    .then((held) => Object.assign(held, { onrelease: forget }), forget);
  lock = asked;
}

/** @param {boolean} value */
export function keepAwake(value) {
  isWanted = value;
  if (value) return ask();
  void lock?.then((held) => held?.release());
  lock = undefined;
}

// A hidden page loses the lock, and Safari gives it only within a gesture.
for (const type of ["visibilitychange", "click", "keydown"]) addEventListener(type, ask);
