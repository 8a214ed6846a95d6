import { api, attempt } from "../api.js";
import { h } from "../dom.js";
import { throwButton } from "../play/rolling.js";
import { redraw, state } from "../state.js";
import { cameraChoice, drawCameraChoice } from "../tray/camera-choice.js";
import { drawCameraInvitation, invitation } from "../tray/camera-invitation.js";
import { drawLiveView, startLiveView, stopLiveView } from "../tray/live-view.js";
import { Marking, drawOutline } from "../tray/marking.js";
import { drawTrayState } from "../tray/tray-state.js";
import { button, card, downloadButton, note } from "../ui/controls.js";
import { DEMO_DIE, NUMBERED } from "../ui/dice.js";
import { Fetched } from "../ui/fetched.js";
import { closeSheets, confirmed } from "../ui/sheets.js";
import { clearToast, toast } from "../ui/toasts.js";
import { counted } from "../words.js";

/** @typedef {{area: import("../tray/marking.js").Area | null, marks: number | null, die_size: number | null}} Setup */

const DISTURBANCES = {
  hand: "Wave a hand",
  nudge: "Nudge a die",
  knock: "Knock the table",
  clear: "Pick up the dice",
};

/** @type {Fetched<Setup>} */
const setup = new Fetched();
/** @type {Fetched<{count: number, labelled: number, most: number}>} */
const samples = new Fetched();
/** @type {{good: boolean, text: string}[]} */
let advice = [];
/** @type {Marking | null} */
let marking = null;
/** @type {string | undefined} */
let seenPhone;

export function open() {
  seenPhone = state.view?.devices.camera?.phone;
  advice = [];
  marking = null;
  cameraChoice.refresh();
  invitation.refresh();
  setup.refresh();
  samples.refresh();
  startLiveView();
}

export function close() {
  stopLiveView();
}

/** @param {View} view */
export function draw(view) {
  const { camera, tray } = view.devices;
  if (camera?.phone !== seenPhone) {
    closeSheets(); // the code has been scanned, which changes the choice and the set-up
    open();
  }
  if (!tray)
    return [
      note("The companion is running without a camera. Type your rolls, or photograph the dice."),
      drawSamples(),
    ];
  if (marking) return drawMarking(marking);
  const area = setup.answer?.area;
  const isMissing = camera?.state === "missing";
  const isWanted = isMissing || Boolean(camera?.phone && camera.message);
  return [
    !isWanted && drawLiveView(area && drawOutline(area)),
    camera?.state === "ok"
      ? drawTrayState(view, tray, h("a.button", { href: "#/play" }, "Check"))
      : note(camera?.message || "The camera is starting…", camera?.message ? "warning" : "plain"),
    camera?.phone && !isWanted && h("p.soft", null, `${camera.phone} is the camera.`),
    isWanted && card("Use a phone as the camera", drawCameraInvitation()),
    tray.simulated && drawSimulation(view),
    drawCameraChoice(
      view,
      Object.values(setup.answer ?? {}).some((it) => it !== null),
      () => setup.refresh(),
    ),
    !isMissing && [drawSetup(), card("Light, focus and distance", drawAdvice())],
    drawSamples(),
  ];
}

/** @param {View} view */
function drawSimulation(view) {
  const buttons = Object.entries(DISTURBANCES).map(([how, label]) =>
    button(label, () => attempt(() => api("POST", "tray/disturb", { how }))),
  );
  const kinds = [...NUMBERED, DEMO_DIE].map((kind) =>
    button(kind, () => attempt(() => api("POST", "tray/throw", { kinds: [kind] }))),
  );
  return card(
    "Simulated tray",
    h("p.soft", null, "These dice are drawn, then read like real ones. Only a throw should count as a roll."),
    throwButton(view, "primary"),
    h("div.buttons", { role: "group", "aria-label": "Throw one die of a kind" }, kinds),
    h("div.buttons", null, buttons),
  );
}

function drawSetup() {
  return card(
    "Set-up",
    h("p.soft", null, "Optional, and it makes reading quicker and surer. Do it again if the camera moves."),
    setup.draw("tray/setup", drawSteps),
  );
}

/** @param {Setup} learnt */
function drawSteps({ area, marks, die_size: size }) {
  const mark = () => {
    marking = new Marking(area);
    redraw();
    document.querySelector("main")?.scrollTo(0, 0);
  };
  const ignored = marks
    ? `${counted(marks, "thing")} like a die will be ignored. If real dice were there, learn it again.`
    : "Nothing in it looks like a die.";
  return [
    h(
      "ol.rows",
      null,
      drawStep(
        area !== null,
        "1. Mark the tray",
        area ? "Dice outside the outline are ignored." : "So that dice on the board don't count.",
        "Mark",
        mark,
      ),
      drawStep(
        marks !== null,
        "2. Learn it empty",
        marks === null ? "Take everything out first." : ignored,
        "Learn",
        () => save("POST", "/empty"),
      ),
      drawStep(
        size !== null,
        "3. Measure the dice",
        size ? "Their size is known." : "Put a few in the tray first.",
        "Measure",
        measure,
      ),
    ),
    (area || marks !== null || size) &&
      button("Forget the set-up", () => save("DELETE", ""), {
        class: "quiet",
        icon: "bin",
      }),
  ];
}

/** @param {boolean} done @param {string} title @param {string} help @param {string} verb @param {() => unknown} act */
function drawStep(done, title, help, verb, act) {
  return h(
    "li",
    null,
    h(
      "div.row-link",
      null,
      h(
        "span.wording",
        null,
        h("span", null, title, done && h("span.done", null, " ✓ Done")),
        h("small", null, help),
      ),
    ),
    button(verb, act),
  );
}

/** @param {Marking} shown */
function drawMarking(shown) {
  const leave = () => {
    marking = null;
    redraw();
  };
  const keep = async () => (await save("PUT", "/area", { area: shown.area })) && leave();
  return [
    drawLiveView(drawOutline(shown.area), shown.drawPad()),
    card(
      "Mark the tray",
      h("p", null, "Drag across the picture, from one corner of the tray's floor to the opposite one."),
      shown.drawSliders(),
      h("div.buttons", null, button("Cancel", leave), button("Save", keep, { class: "primary" })),
    ),
  ];
}

function drawAdvice() {
  return [
    h(
      "div.stack",
      { role: "status" },
      advice.length
        ? advice.map((it) => note(it.text, it.good ? "good" : "warning"))
        : h("p.soft", null, "Put a few dice in the tray first."),
    ),
    button(advice.length ? "Check again" : "Check the picture", check, {
      icon: "eye",
    }),
  ];
}

function drawSamples() {
  return card(
    "Doubtful readings",
    samples.draw("tray/readings", ({ count, labelled, most }) => [
      h(
        "p.soft",
        null,
        `The last ${most} pictures that the reader asked about or got wrong are kept, to measure and improve it. They stay on the companion.`,
      ),
      h(
        "p",
        null,
        count
          ? `${counted(count, "picture")}, ${labelled} with the faces that you confirmed.`
          : "None so far.",
      ),
      count > 0 &&
        h(
          "div.buttons",
          null,
          downloadButton("Export", "tray/readings.zip"),
          button("Delete", forgetReadings, { class: "danger", icon: "bin" }),
        ),
    ]),
  );
}

/** @param {string} method @param {string} step @param {object} [body] */
async function save(method, step, body) {
  clearToast();
  const learnt = await attempt(() => api(method, `tray/setup${step}`, body));
  if (learnt) setup.answer = learnt;
  redraw();
  return Boolean(learnt);
}

async function measure() {
  if (await save("POST", "/dice")) await check();
}

async function check() {
  advice = (await attempt(() => api("GET", "tray/advice")))?.advice ?? [];
  redraw();
}

async function forgetReadings() {
  if (
    !(await confirmed(
      "Delete the kept pictures?",
      h("p", null, "The rolls themselves stay in the history."),
      "Delete",
    ))
  )
    return;
  if (await attempt(() => api("DELETE", "tray/readings"))) toast("The pictures are deleted.");
  samples.refresh();
}
