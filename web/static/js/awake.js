// Keeps the screen on. Browsers offer that only to a secure page.

let isWanted = false;
/** @type {Promise<WakeLockSentinel | null>} */
let held = Promise.resolve(null);

/** @param {boolean} wanted */
export function keepAwake(wanted) {
  isWanted = wanted;
  update();
}

function update() {
  held = held.then(async (lock) => {
    if (!isWanted) return lock?.release().then(() => null) ?? null;
    if (lock && !lock.released) return lock;
    // eslint-disable-next-line no-restricted-syntax -- on plain HTTP it is missing, and nothing happens
    return navigator.wakeLock?.request("screen").catch(() => null) ?? null;
  });
}

// The lock is lost whenever the page is hidden, and Safari may grant it only after a tap.
document.addEventListener("visibilitychange", update);
addEventListener("click", update, true);
