// The panel on a screen: its LEDs as they are now, and buttons that press the same inputs as the real ones.
import { ApiError, api, attempt } from "../api.js";
import { h } from "../dom.js";
import { drawPanelLine } from "../play/panel-line.js";
import { button, card } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { toast } from "../ui/toasts.js";

const HOLD_AFTER_MS = 300;
const RENEW_MS = 400;
const DISPLAY = "/api/panel/display.png";
const DISPLAY_EVERY_MS = 300;
const SENSORS = new Map([
  ["beam", "Break the beam"],
  ["bump", "Bump the table"],
]);
const ICONS = new Map([
  ["undo", "undo"],
  ["track", "next"],
  ["minus", "minus"],
  ["plus", "plus"],
  ["ok", "check"],
]);
const GLOWS = new Map([
  ["wink", "lit, and low"],
  ["blink", "blinking"],
  ["double", "flashing twice: a phone is waiting"],
]);

/** The buttons under a finger. @type {Map<string, {timer: number, held: boolean}>} */
const pressed = new Map();
let sent = Promise.resolve();
/** @type {AudioContext | undefined} */
let audio;
/** How many sounds had played at the last drawing. @type {number | undefined} */
let soundCount;

export function close() {
  for (const name of pressed.keys()) release(name, false);
  soundCount = undefined;
}

/** @param {View} view */
export function draw(view) {
  const panel = view.devices.panel;
  if (!panel)
    return h("p.soft", null, "This table has no panel. To try an emulated one, run companion demo.");
  if (panel.state === "failed") return drawPanelLine(view);
  const emulated = panel.state === "emulated";
  if (emulated) play(panel.sound);
  const { buttons } = panel;
  const order = [...ICONS.keys()];
  const keys = buttons
    .filter(({ name }) => !SENSORS.has(name))
    .sort((a, b) => order.indexOf(a.name) - order.indexOf(b.name));
  const sensors = buttons.filter(({ name }) => SENSORS.has(name));
  return [
    h(
      "section.breadboard.felt",
      { "aria-label": "Panel" },
      drawLeds(panel.leds),
      panel.display && drawDisplay(),
      drawReadout(view, panel),
      h("div.keys", null, keys.map(drawKey)),
    ),
    h(
      "div.stack",
      { role: "status" },
      drawPanelLine({ ...view, devices: { panel: { ...panel, chosen: false } } }),
    ),
    h("p.soft", null, "Hold OK to let a waiting phone in. Hold OK and Undo together to switch the Pi off."),
    drawSettings(panel),
    sensors.length > 0 &&
      card(
        "Sensors",
        h(
          "div.buttons",
          null,
          sensors.map(({ name }) => button(SENSORS.get(name), () => send(name, "tap"))),
        ),
      ),
  ];
}

/** @param {PanelLed[]} leds */
function drawLeds(leds) {
  const drawn = leds.map(({ name, label, glow }) =>
    h(
      "li",
      { key: name, "data-led": name, "data-glow": glow },
      h("span.bulb"),
      label,
      h("span.unseen", null, `: ${GLOWS.get(glow) ?? glow}`),
    ),
  );
  return h("ul.leds", { "aria-label": "Lights" }, drawn);
}

/** It also changes with no move, as long texts take turns, so each picture asks for the next. */
function drawDisplay() {
  const again = (/** @type {{target: HTMLImageElement}} */ { target }) =>
    setTimeout(() => {
      if (!target.isConnected) return;
      if (document.hidden) again({ target });
      else target.src = `${DISPLAY}?at=${Date.now()}`;
    }, DISPLAY_EVERY_MS);
  return h("img.oled", {
    key: "oled",
    src: DISPLAY,
    alt: "The panel's display",
    onload: again,
    onerror: again,
  });
}

/** @param {View} view @param {PanelDevice} panel */
function drawReadout(view, { track, choice, choices, display }) {
  const value = view.tracks.find(({ id }) => id === track?.id)?.value;
  const stepping = choices > 1 ? `Step through ${choices} choices` : choices && !choice ? "Choose" : "";
  const line = (/** @type {string} */ term, /** @type {string} */ text) => [
    h("dt", null, term),
    h("dd", null, text || "—"),
  ];
  return h(
    "dl.readout",
    { class: display ? "unseen" : "" }, // the display's words, for a screen reader
    line("Now", view.prompt.title),
    line("− +", track ? `${track.label}: ${value}` : stepping),
    line("OK", choice?.label ?? ""),
  );
}

/** @param {PanelButton} part */
function drawKey({ name, label }) {
  const props = {
    key: name,
    type: "button",
    "data-press": name,
    onpointerdown: (/** @type {PointerEvent} */ event) => event.button === 0 && press(name),
    onpointerup: () => release(name, true),
    onpointerleave: () => release(name, false),
    onpointercancel: () => release(name, false), // the page scrolled instead
    oncontextmenu: (/** @type {Event} */ event) => event.preventDefault(),
    onclick: (/** @type {MouseEvent} */ event) => event.detail === 0 && send(name, "tap"), // a keyboard
  };
  return h("button.key", props, h("span.cap", null, icon(ICONS.get(name) ?? "star")), label);
}

/** @param {PanelDevice} panel */
function drawSettings({ muted, light, sound }) {
  if (muted === null && light === null) return null;
  const set = (/** @type {object} */ change) => attempt(() => api("POST", "panel/settings", change));
  const dim = (/** @type {{target: HTMLInputElement}} */ { target }) => set({ light: Number(target.value) });
  return card(
    "Sound and light",
    muted !== null &&
      h(
        "div.setting",
        null,
        h("span", null, "Buzzer", sound && h("small.soft", null, ` last: ${sound.name}`)),
        button(muted ? "Unmute" : "Mute", () => set({ muted: !muted })),
      ),
    light !== null &&
      h(
        "label.setting",
        null,
        "Tray light",
        h("input", {
          key: light,
          type: "range",
          min: 0,
          max: 100,
          step: 5,
          mounted: (/** @type {HTMLInputElement} */ it) => (it.value = String(light)),
          onchange: dim,
        }),
      ),
  );
}

/** A short press goes as one tap, so that slow Wi-Fi can't stretch it into a hold. @param {string} name */
function press(name) {
  release(name, false);
  audio ??= new AudioContext(); // browsers allow sound only after a touch
  const renew = () => {
    pressed.set(name, { timer: setTimeout(renew, RENEW_MS), held: true });
    send(name, "hold");
  };
  pressed.set(name, { timer: setTimeout(renew, HOLD_AFTER_MS), held: false });
}

/** @param {string} name @param {boolean} isTap */
function release(name, isTap) {
  const down = pressed.get(name);
  if (!down) return;
  clearTimeout(down.timer);
  pressed.delete(name);
  if (down.held) send(name, "release");
  else if (isTap) send(name, "tap");
}

/** One at a time, to keep their order. One that has waited long is dropped. @param {string} name @param {string} how */
function send(name, how) {
  const made = performance.now();
  sent = sent.then(async () => {
    try {
      if (performance.now() - made < 2000) await api("POST", "panel", { button: name, how }, 2000);
    } catch (error) {
      toast(error instanceof ApiError ? error.message : String(error), "danger");
    }
  });
}

/** The emulated buzzer. @param {PanelSound | null} sound */
function play(sound) {
  const isNew = soundCount !== undefined && sound?.count !== soundCount;
  soundCount = sound?.count ?? 0;
  if (!audio || !sound || !isNew) return;
  const volume = new GainNode(audio, { gain: 0.04 });
  volume.connect(audio.destination);
  let at = audio.currentTime;
  for (const [frequency, seconds] of sound.notes) {
    if (frequency) {
      const tone = new OscillatorNode(audio, { type: "square", frequency });
      tone.connect(volume);
      tone.start(at);
      tone.stop(at + seconds);
    }
    at += seconds;
  }
}
