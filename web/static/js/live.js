// The stream of views. It is read with fetch, because EventSource hides heartbeats and the reason for a refusal.
import { ApiError, api, credentials, turnAway } from "./api.js";
import { redraw, state } from "./state.js";

const SILENCE_MS = 5000; // two missed heartbeats, and then some
const GRACE_MS = 1000; // reconnecting within this time isn't worth a warning
const RETRY_MS = [100, 400, 800];

/** @type {AbortController | null} */
let stream = null;
let failures = 0;
let retry = 0;
let grace = 0;

export function stayInStep() {
  // A sleeping phone's stream can die without a word, and hidden tabs would use up the browser's connections.
  document.addEventListener("visibilitychange", connect);
  addEventListener("pageshow", (event) => event.persisted && connect());
  addEventListener("online", connect);
  addEventListener("offline", connect);
  connect();
}

export function connect() {
  clearTimeout(retry);
  stream?.abort();
  stream = null;
  if (state.line === "live") setLine("connecting");
  if (!state.token || document.hidden) return stopGrace();
  grace ||= setTimeout(() => setLine("lost"), GRACE_MS);
  void listen((stream = new AbortController()));
}

/** Take the view that a request answered with, unless the stream has it covered. @param {View} view */
export function offerView(view) {
  const known = state.view?.version ?? -1;
  if (view.version > known || (state.line !== "live" && view.version === known)) state.view = view;
  redraw();
}

/** @param {AbortController} mine */
async function listen(mine) {
  let watchdog = 0;
  const heard = () => {
    clearTimeout(watchdog);
    watchdog = setTimeout(() => {
      if (stream === mine) setLine("lost");
      mine.abort();
    }, SILENCE_MS);
  };
  try {
    heard();
    const response = await fetch("/api/events", {
      headers: credentials(),
      signal: mine.signal,
      cache: "no-store",
    });
    if (response.status === 401) turnAway();
    if (response.ok && response.body) await Promise.all([readViews(response.body, heard), readPhone()]);
  } catch (error) {
    if (![TypeError, DOMException, ApiError].some((kind) => error instanceof kind)) throw error;
  } finally {
    clearTimeout(watchdog);
    mine.abort();
    if (stream === mine) retry = setTimeout(connect, RETRY_MS[Math.min(failures++, RETRY_MS.length - 1)]);
  }
}

/** This also renews the cookie that pictures and downloads need. */
async function readPhone() {
  state.phone = await api("GET", "phone");
  redraw();
}

/** @param {ReadableStream<Uint8Array>} body @param {() => void} heard */
async function readViews(body, heard) {
  const reader = body.getReader();
  const decoder = new TextDecoder();
  let unfinished = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    heard();
    const lines = (unfinished + decoder.decode(chunk.value, { stream: true })).split("\n");
    unfinished = lines.pop() ?? "";
    const newest = lines.filter((line) => line.startsWith("data:")).pop();
    if (newest) takeView(JSON.parse(newest.slice("data:".length)));
  }
}

/** @param {View} view */
function takeView(view) {
  // A move's answer can overtake the stream. A new stream is believed whatever it says.
  if (state.line !== "live" || view.version >= (state.view?.version ?? 0)) state.view = view;
  failures = 0;
  stopGrace();
  setLine("live");
}

function stopGrace() {
  clearTimeout(grace);
  grace = 0;
}

/** @param {"connecting" | "live" | "lost"} line */
function setLine(line) {
  state.line = line;
  redraw();
}
