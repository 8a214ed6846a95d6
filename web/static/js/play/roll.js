// The last roll, large, beside the camera's picture of it and above what it did.
import { address } from "../address.js";
import { h } from "../dom.js";
import { note, picture } from "../ui/controls.js";
import { drawDie } from "../ui/dice.js";
import { icon } from "../ui/icons.js";
import { openSheet } from "../ui/sheets.js";
import { listed, numeral } from "../words.js";
import { RANKS, foldable } from "./fitting.js";
import { drawDice } from "./rolling.js";
import { drawTally, drawTotal } from "./tally.js";

const SOURCES = {
  camera: "Read by the camera",
  photo: "Read from a photo",
  simulated: "Simulated",
  bluetooth: "Smart dice",
  typed: "Typed",
  digital: "Rolled by the companion",
};
/** @type {Partial<Record<RollView["fate"], string>>} */
const FATES = {
  unsure: "Needs a check",
  held: "Held for the next roll",
  offered: "Not used yet",
  dropped: "Not used",
  undone: "Undone",
};

const STEPS_UNTIL_OLD = 1;
const MAX_BESIDE = 3; // dice and pictures, with room left beside them for words
const MAX_WITH_PHOTO = 5; // dice; the picture of more is shown when one is tapped

/** A roll shrinks once the game has moved on, but only when the prompt changes, so that nothing jumps mid-turn. */
let age = { at: "", old: false };

/** @param {View} view */
export function drawRoll(view) {
  const roll = view.last_roll;
  // One that waits is in the dock, and one that joined the turn's pool is shown there.
  if (!roll || roll.id === view.waiting_roll?.id) return null;
  if (view.result) return roll.fate === "taken" && drawFinalRoll(view, roll);
  if (view.pool && roll.fate !== "held" && roll.fate !== "shown") return null;
  if (roll.fate === "taken" && view.changed_dice.length && String(view.changed_dice) !== String(roll.faces))
    return drawChangedRoll(view, roll);
  const at = `${roll.id} ${roll.faces} ${roll.fate} ${view.prompt.id}`;
  if (age.at !== at) age = { at, old: isSpent(roll) || (roll.undoes?.count ?? 0) >= STEPS_UNTIL_OLD };
  const alt = `The dice as the camera saw them, read as ${listed(roll.faces)}`;
  const photo = roll.dice.length <= (age.old ? MAX_BESIDE : MAX_WITH_PHOTO) && picture(roll.picture, alt);
  const enlarge = () => openSheet("As the camera saw it", () => picture(roll.picture, alt));
  const plain = roll.fate === "shown";
  const open = view.open_table && !age.old && !view.seats.length && roll.lines.length < 2;
  const lines = age.old ? roll.lines.slice(0, 1) : roll.lines;
  // A saved roll, or a game's with dice other than d6, is for its total.
  const isSummed =
    roll.fate === "taken" && roll.dice.every((it) => !it.symbol && (open || (it.kind && it.kind !== "d6")));
  const wordy = !age.old && roll.faces.length + (photo ? 1 : 0) > MAX_BESIDE;
  return h(
    "section.roll.felt",
    {
      "aria-label": "The last roll",
      "data-sized": open,
      ...(age.old ? foldable("Last roll", RANKS.oldRoll) : {}),
      class: [age.old && "old", open && "open", isSpent(roll) && "spent", wordy && "wordy"]
        .filter(Boolean)
        .join(" "),
    },
    drawDice(view, roll),
    h(
      "div.did",
      null,
      plain && drawTotal(roll),
      lines.map((line) => h("p", null, line)),
      !open && h("p.caption", null, rollCaption(roll)),
      plain && !view.open_table && !age.old && h("p.caption", null, roll.reason),
    ),
    isSummed && h("p.total", null, numeral(roll.total)),
    photo && h("button.photo", { type: "button", onclick: enlarge }, photo),
    (plain || roll.dice.length > 6) && drawTally(roll),
    open && h("div.roll-foot", null, h("p.caption", null, rollCaption(roll)), drawEarlier(view)),
  );
}

/** A misread may have ended the play, so its last roll can still be corrected. @param {View} view @param {RollView} roll */
function drawFinalRoll(view, roll) {
  return h(
    "section.roll.felt.old",
    { "aria-label": "The last roll" },
    drawDice(view, roll),
    h("div.did", null, h("p", null, "The last roll"), h("p.caption", null, "Wrong? Tap the die.")),
  );
}

/** The dice as they were thrown, beside what a rule has turned them to. @param {View} view @param {RollView} roll */
function drawChangedRoll(view, roll) {
  const changed = view.changed_dice.map((face, at) => drawDie({ ...roll.dice[at], face }));
  return h(
    "section.roll.felt.changed",
    { "aria-label": "The last roll" },
    drawDice(view, roll),
    icon("next"),
    h("div.dice", { "data-count": changed.length }, changed),
    h(
      "div.did",
      null,
      h("p", null, `Changed to ${listed(view.changed_dice)}`),
      h("p.caption", null, `Thrown as ${listed(roll.faces)}`),
    ),
  );
}

/** @param {RollView} roll */
export function isSpent(roll) {
  return roll.fate === "dropped" || roll.fate === "undone";
}

/** Where a roll came from and what became of it. @param {RollView} roll */
export function rollCaption(roll) {
  const source = roll.source === "typed" && roll.who ? `Typed by ${roll.who}` : SOURCES[roll.source];
  const isNamed = roll.source === "typed" && roll.player === roll.who && !roll.corrected;
  const whose = roll.player && !isNamed && `${roll.player}'s roll`;
  const why = roll.fate === "dropped" && roll.reason;
  return [FATES[roll.fate], whose, roll.corrected ? "Corrected" : source, why].filter(Boolean).join(" · ");
}

/** @param {View} view */
export function drawCameraTrouble({ uses_dice, devices: { camera } }) {
  if (!uses_dice || !camera || camera.state === "ok" || camera.state === "starting") return null;
  return note(
    camera.message,
    "warning",
    icon("camera"),
    h("a.icon-button", { href: address("tray"), "aria-label": "Open the dice tray" }, icon("next")),
  );
}

/** @param {View} view */
function drawEarlier(view) {
  const earlier = view.rolls
    .filter(({ id }) => id !== view.last_roll?.id)
    .map(({ dice }) => h("span", null, dice.map(drawDie)));
  return h("p.earlier", null, earlier.length ? [h("span", null, "Before"), earlier] : "Wrong? Tap the die.");
}
