import { ApiError, api, attempt } from "../api.js";
import { h } from "../dom.js";
import { connect } from "../live.js";
import { CARRIED, hasMoved, redraw, setToken, state, storage } from "../state.js";
import { button, note } from "../ui/controls.js";

const POLL_MS = 1000;

const typed = { code: "", name: "" };
let problem = "";
/** Identifies the current wait for the panel's OK; Cancel clears it. @type {object | null} */
let waiting = null;

/** Safari purges a site's storage, and a home-screen app starts with none, but both keep the cookie. */
export async function resumeFromCookie() {
  if (hasMoved) {
    const brought = inAddress();
    for (const name of CARRIED) storage.set(name, brought.get(name) ?? "");
    history.replaceState(null, "", "/#/play");
  }
  const answer = await api("POST", "join/resume", { moved: hasMoved }).catch(() => null);
  state.isResuming = !answer?.token && Boolean(inAddress().get("code")); // that is tried next
  if (answer?.token) signIn(answer.token);
  redraw();
}

/** Join with the code in a scanned address, and take it out of the address bar. */
export async function joinFromAddress() {
  const scanned = inAddress();
  const code = scanned.get("code");
  if (!code) return;
  history.replaceState(null, "", scanned.get("page") === "camera" ? "/#/camera" : "/");
  // Scanning again must not make a second phone of this one, but it must let a removed phone back in.
  if (state.token) await api("GET", "phone").catch(() => {});
  typed.code = code;
  state.isResuming = !state.token;
  if (!state.token) await join().finally(() => (state.isResuming = false));
  redraw();
}

function inAddress() {
  return new URLSearchParams(location.hash.slice(1));
}

export function drawJoin() {
  const code = {
    id: "code",
    autocapitalize: "characters",
    autocomplete: "off",
    autocorrect: "off",
    spellcheck: "false",
    maxlength: 40,
  };
  const message = problem || state.signOutReason;
  return splash(
    "Table Companion",
    "Your dice read and your books kept, on every phone at the table.",
    h(
      "form.card",
      { key: "code", onsubmit: submitted(join) },
      h("label", { for: "code" }, "Join code"),
      h("input.input.code", { ...code, ...bound("code") }),
      h("div", { role: "alert" }, message && note(message, "danger")),
      h("button.button.primary", { type: "submit" }, "Join the table"),
      h("p.soft", null, "Or scan the QR code on a phone that has joined, under Phones in its menu."),
    ),
    waiting
      ? note(
          "Now hold down the OK button on the panel until it lets you in.",
          "active",
          null,
          button("Cancel", () => wait(null)),
        )
      : button("Join with the panel's OK button", () => wait({}), { icon: "panel", class: "quiet" }),
  );
}

export function drawNaming() {
  /** @param {string} name */
  const choose = (name) => attempt(async () => (state.phone = await api("POST", "phone", { name })));
  const guest = `Phone ${state.phone?.id}`;
  return splash(
    "You're in",
    "The log says who did what.",
    h(
      "form.card",
      { key: "name", onsubmit: submitted(() => choose(typed.name.trim() || guest)) },
      h("label", { for: "name" }, "Your name"),
      h("input.input", {
        id: "name",
        autocomplete: "nickname",
        maxlength: 30,
        placeholder: guest,
        ...bound("name"),
      }),
      h("button.button.primary", { type: "submit" }, "Sit down"),
    ),
  );
}

/** @param {string} title @param {string} text @param {...Child} children */
function splash(title, text, ...children) {
  const logo = h("img.logo", { src: "/static/logo.svg", alt: "" });
  return h(
    "main.splash",
    null,
    logo,
    h("h1", { tabindex: -1, "data-landing": true }, title),
    h("p.soft", null, text),
    children,
  );
}

/** @param {"code" | "name"} name */
function bound(name) {
  return { value: typed[name], oninput: (/** @type {any} */ event) => (typed[name] = event.target.value) };
}

/** @param {() => unknown} act */
function submitted(act) {
  return (/** @type {Event} */ event) => {
    event.preventDefault();
    if (!state.sending) act();
  };
}

function join() {
  const code = typed.code.replace(/[\s-]/g, "");
  return showingErrors(async () => {
    if (!code)
      throw new ApiError(400, "Type the join code first. It is shown where the companion was started.");
    signIn((await api("POST", "join", { code })).token);
  });
}

/** @param {object | null} request */
async function wait(request) {
  waiting = request;
  await showingErrors(async () => {
    for (
      let answer = /** @type {{ticket?: string, token?: string}} */ ({});
      request && waiting === request;
    ) {
      answer = await api("POST", "join/wait", answer);
      if (answer.token) return signIn(answer.token);
      await new Promise((resume) => setTimeout(resume, POLL_MS));
    }
  });
  if (waiting === request) waiting = null;
  redraw();
}

/** @param {() => Promise<void>} ask */
async function showingErrors(ask) {
  problem = state.signOutReason = "";
  redraw();
  try {
    await ask();
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    problem = error.message;
  }
  redraw();
}

/** @param {string} token */
function signIn(token) {
  waiting = null;
  typed.code = "";
  setToken(token);
  connect();
}
