// The page's state. The play's own state lives in the daemon; `view` is the last copy that it sent.

/** What this browser keeps between visits. Storage can be blocked; the page then works until it is closed. */
export const storage = {
  /** @param {string} name */
  get(name) {
    try {
      return localStorage.getItem(`companion.${name}`) ?? fallback.get(name) ?? "";
    } catch {
      return fallback.get(name) ?? "";
    }
  },
  /** @param {string} name @param {string} value */
  set(name, value) {
    try {
      localStorage.setItem(`companion.${name}`, value);
    } catch {
      fallback.set(name, value);
    }
  },
};

/** @type {Map<string, string>} */
const fallback = new Map();

/** The settings that a phone takes along to the secure address, whose storage is its own. */
export const CARRIED = ["theme", "text", "speech", "chime"];
/** Whether it has just come from the plain address. It stays the phone that it was there. */
export const hasMoved = location.hash.startsWith("#moved");
const storedToken = hasMoved ? "" : storage.get("token");

export const state = {
  token: storedToken,
  /** Whether the table is still being asked to let this browser in, by its cookie or a scanned code. */
  isResuming: !storedToken,
  phone: /** @type {PhoneView | null} */ (null),
  /** The newest view. */
  view: /** @type {View | null} */ (null),
  /** The view on the screen, which lags while a finger is down. Moves are made against this one. */
  shown: /** @type {View | null} */ (null),
  /** When this phone heard of the newest step, by `performance.now()`. */
  steppedAt: -Infinity,
  /** Whether this screen is one that the whole table looks at. */
  isPublic: false,
  connection: /** @type {"connecting" | "live" | "lost"} */ ("connecting"),
  /** Requests that change something and have had no answer yet. */
  sending: 0,
  /** Why the phone is back at the join page. */
  signOutReason: "",
};

let draw = () => {};
let queued = false;

/** @param {() => void} drawApp */
export function setRenderer(drawApp) {
  draw = drawApp;
}

/** Draw the app again, once the code that is running has finished. */
export function redraw() {
  if (queued) return;
  queued = true;
  queueMicrotask(() => {
    queued = false;
    draw();
  });
}

/** @param {string} token empty to leave the table */
export function setToken(token) {
  storage.set("token", token);
  Object.assign(state, { token, phone: null, view: null, connection: "connecting" });
  redraw();
}
