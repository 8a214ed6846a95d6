// Teaching a die: name it, and show each face once.
import { h } from "../dom.js";
import { redraw } from "../state.js";
import { button, card } from "../ui/controls.js";
import { DEMO_DIE, NUMBERED } from "../ui/dice.js";
import { toast } from "../ui/toasts.js";
import { choose, drawExamples, drawShowing, flow, remove, send, taught, teach, watchTray } from "./flow.js";
import { drawPad, drawPhoto, hold, photo, placed } from "./tapping.js";

const DEMO_FACES = ["sun", "moon", "star", "cloud", "lightning", "rain"];

/** @param {View} view */
export function draw(view) {
  return taught.draw("tray/dice", (/** @type {TaughtList} */ { dice }) => {
    const die = dice.find((it) => it.name.toLowerCase() === flow.subject.toLowerCase());
    if (flow.subject) return [drawTeaching(view, die), die && card("Its faces", drawFaces(die))];
    watchTray(false);
    return [drawStart(view), dice.map(drawDie)];
  });
}

/** @param {View} view */
function drawStart(view) {
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    if (flow.typed.trim()) choose(flow.typed.trim());
    else toast("Give the die a name first.", "warning");
  };
  const submit = h("button.button.primary", { type: "submit" }, "Teach this die");
  const numbered = NUMBERED.map((name) => button(name, () => choose(name)));
  return [
    card(
      "A die with symbols",
      h("p.soft", null, "Show each face once. A game file can then ask for the die by this name."),
      h("form.form", { onsubmit }, nameField("The die's name", 30), submit),
      view.devices.tray?.simulated && button("Teach the demo's sky die", () => choose(DEMO_DIE)),
    ),
    card(
      "A logo or ornate numerals",
      h(
        "p.soft",
        null,
        "Pips and plain numerals need no teaching. Show only the faces that get asked about.",
      ),
      h("div.buttons", null, numbered),
    ),
  ];
}

/** @param {TaughtDie} die */
function drawDie(die) {
  const after = die.numbered ? "Its plain faces are still read." : "The camera will no longer know it.";
  const forget = () => remove(die.name, after, `tray/dice?${new URLSearchParams({ kind: die.name })}`);
  const add = button("Add a face", () => choose(die.name), { icon: "plus" });
  return card(
    die.name,
    drawFaces(die),
    h("div.buttons", null, add, button("Remove", forget, { class: "danger", icon: "bin" })),
  );
}

/** @param {View} view @param {TaughtDie | undefined} die */
function drawTeaching(view, die) {
  const [tray, kind] = [view.devices.tray, flow.subject];
  const next = DEMO_FACES.findIndex((name) => !die?.faces.some((face) => face.symbol === name));
  const lay = async () => {
    if (await send("POST", "tray/lay", { kind, face: next + 1 })) flow.typed = DEMO_FACES[next];
    redraw();
  };
  const pad = drawPad("die", (at) => (photo ? fromPhoto(photo.file, at) : fromTray(at)));
  const help = `Lay the die alone, face up${tray ? ", in the tray. If it isn't found, tap it in the picture" : ""}.`;
  return drawShowing(view, kind, {
    help: photo ? "Name the face, and tap the die in the photo." : help,
    picture: drawPhoto(pad),
    overTray: pad,
    fields: [
      tray?.simulated &&
        kind === DEMO_DIE &&
        next >= 0 &&
        button(`Lay it down showing ${DEMO_FACES[next]}`, lay, { icon: "hand" }),
      nameField(NUMBERED.includes(kind) ? "The number that this face counts as" : "This face's name", 20),
    ],
    buttons: tray && button("Use the tray's camera", () => fromTray(), { class: "primary", icon: "tray" }),
    fromPhoto: (file) => fromPhoto(file),
    done: () => choose(""),
  });
}

/** @param {number[]} [at] */
function fromTray(at) {
  hold(null);
  return teach(flow.typed, "tray/dice/camera", { kind: flow.subject, symbol: flow.typed, at });
}

/** A photo that taught nothing is kept, for the die in it to be tapped. @param {File} file @param {number[]} [at] */
async function fromPhoto(file, at) {
  const query = new URLSearchParams({ kind: flow.subject, symbol: flow.typed, ...(at && placed(at)) });
  hold((await teach(flow.typed, `tray/dice/photo?${query}`, file)) ? null : file);
}

/** The newest face comes first. @param {TaughtDie} die */
function drawFaces({ faces }) {
  const examples = faces.flatMap(({ symbol, pictures }) =>
    pictures.map((it) => ({
      path: `tray/dice/pictures/${it.id}`,
      label: symbol,
      note: it.learnt ? "from a roll" : "",
    })),
  );
  return drawExamples(examples.reverse());
}

/** @param {string} label @param {number} maxlength */
function nameField(label, maxlength) {
  const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) => (flow.typed = target.value);
  return h(
    "label.taught-field",
    null,
    label,
    h("input.input", { value: flow.typed, maxlength, oninput, autocomplete: "off" }),
  );
}
