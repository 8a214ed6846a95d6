// The page of the phone that watches the tray: its picture, help with aiming, and what was read.
import { address, go } from "../address.js";
import { api } from "../api.js";
import { Watching } from "../camera/watching.js";
import { drawMarkedTray, refreshMarkedTray } from "../camera/marked-tray.js";
import { h } from "../dom.js";
import { drawNotices } from "../play/notices.js";
import { redraw, state } from "../state.js";
import { drawCameraInvitation } from "../tray/camera-invitation.js";
import { drawTrayState } from "../tray/tray-state.js";
import { button, note } from "../ui/controls.js";
import { drawDie } from "../ui/dice.js";

const DIM_MS = 45_000;
const AIMING =
  "Lay this phone across a mug or a tall box, about 20 cm up, so that it looks straight down at the whole tray. Then throw.";

/** @type {Watching | null} */
let watching = null;
/** What is wrong with the picture of the last roll. @type {string[]} */
let advice = [];
/** @type {number | undefined} */
let advisedOn;
let isDim = false;
let dimming = 0;
let visit = 0; // so that opening the page again starts the camera again

export function open() {
  visit += 1;
  advice = [];
  advisedOn = state.view?.last_roll?.id;
  addEventListener("click", brighten);
  brighten();
}

export function close() {
  removeEventListener("click", brighten);
  clearTimeout(dimming);
  watching?.end();
  watching = null;
}

/** @param {View} view */
export function draw(view) {
  const { camera, tray } = view.devices;
  if (!tray) return note("The camera is switched off. Start the companion with --camera phone to use one.");
  if (!isSecureContext) return drawCameraInvitation();
  const isWatching = watching?.phase === "watching";
  if (isWatching) void advise(view);
  return [
    h(
      "div.live-view",
      { key: visit },
      h("video.viewfinder", { playsinline: true, "aria-label": "This phone's picture", mounted }),
      isWatching && !isDim && drawMarkedTray(),
    ),
    isWatching ? [drawTrayState(view, tray), drawHelp(view)] : watching && drawWhyNot(watching, camera),
    isWatching && drawNotices({ ...view, notices: view.notices.filter(({ id }) => id === "camera-moved") }),
    isWatching && camera?.phone && h("p.soft", null, `The table knows this camera as ${camera.phone}.`),
    isWatching &&
      h(
        "div.buttons",
        null,
        h("a.button", { href: address("play") }, "Stop"),
        button("Dim now", () => setTimeout(dim)),
      ),
    isWatching && isDim && drawDimmed(view),
  ];
}

/** @param {HTMLVideoElement} video */
function mounted(video) {
  watching?.end();
  watching = new Watching(video);
  redraw();
}

/** @param {Watching} stopped @param {View["devices"]["camera"]} camera */
function drawWhyNot(stopped, camera) {
  if (stopped.phase === "starting")
    return stopped.problem
      ? note(stopped.problem, "warning")
      : note("Allow the camera when the browser asks.");
  const isTaken = stopped.phase === "taken";
  return [
    isTaken ? note(whoWatches(camera)) : note(stopped.problem, "danger"),
    button(isTaken ? "Use this phone instead" : "Try again", () => stopped.start(isTaken), {
      class: "primary",
    }),
    button("Go to the play", () => go("play")),
  ];
}

/** From the view, since the camera that took over may stop or be replaced. @param {View["devices"]["camera"]} camera */
function whoWatches(camera) {
  if (camera?.state !== "ok") return "Nothing is watching the tray now.";
  return `${camera.phone || "Another camera"} is watching the tray. Only one camera can at a time.`;
}

/** @param {View} view */
function drawHelp({ last_roll: roll }) {
  const warnings = watching?.isDark
    ? ["It is too dark. Uncover the lens, or put a lamp beside the tray."]
    : advice;
  return h(
    "div.stack",
    { role: "status" },
    roll?.source !== "camera" && note(AIMING),
    warnings.map((text) => note(text, "warning")),
  );
}

/** Black, which spares the battery and lights up no one's cards. @param {View} view */
function drawDimmed({ last_roll: roll }) {
  const words = state.connection === "lost" ? "Cut off from the table. Reconnecting…" : "Watching the tray";
  return h(
    "button.dimmed",
    { type: "button" },
    roll?.source === "camera" && h("span.dice", null, roll.dice.map(drawDie)),
    h("span", null, words),
    h("small", null, "Tap to brighten"),
  );
}

function dim() {
  isDim = true;
  redraw();
}

function brighten() {
  isDim = false;
  refreshMarkedTray();
  clearTimeout(dimming);
  dimming = setTimeout(dim, DIM_MS);
  redraw();
}

/** Only while someone may be aiming, since it costs the table another reading. @param {View} view */
async function advise({ last_roll: roll }) {
  if (isDim || roll?.source !== "camera" || roll.id === advisedOn) return;
  advisedOn = roll.id;
  /** @type {AdviceList | null} */
  const answer = await api("GET", "tray/advice").catch(() => null);
  advice = (answer?.advice ?? []).filter((it) => !it.good && it.topic !== "dice").map((it) => it.text);
  redraw();
}
