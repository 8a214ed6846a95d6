// The hero: the last roll, large, beside the camera's picture of it and above what it did.
import { h } from "../dom.js";
import { address } from "../router.js";
import { picture } from "../ui/controls.js";
import { die, icon } from "../ui/icons.js";
import { openSheet } from "../ui/sheets.js";
import { listed } from "../words.js";
import { drawDice, photoButton, throwButton, typeButton } from "./rolling.js";

const SOURCES = { camera: "Read by the camera", photo: "Read from a photo", simulated: "Simulated tray", typed: "Typed" };
/** @type {Partial<Record<Roll["fate"], string>>} */
const FATES = { unsure: "Needs a check", held: "Held until the game asks", offered: "Not used yet", dropped: "Not used", undone: "Undone" };

/** @param {View} view */
export function drawRoll(view) {
  const roll = view.last_roll;
  if (!view.uses_dice || view.result || (view.status === "setup" && !roll)) return null;
  return h(
    "section.roll.felt",
    { "aria-label": "The dice" },
    roll ? drawThrown(view, roll) : h("p.no-roll", null, icon("tray"), invitation(view)),
    drawCamera(view),
    h("div.roll-tools", null, drawEarlier(view), typeButton(view), photoButton(), throwButton(view, "quiet")),
  );
}

/** Where a roll came from and what became of it. @param {Roll} roll */
export function rollCaption(roll) {
  const source = roll.source === "typed" && roll.who ? `Typed by ${roll.who}` : SOURCES[roll.source];
  return [FATES[roll.fate], roll.corrected ? "Corrected" : source].filter(Boolean).join(" · ");
}

/** @param {View} view @param {Roll} roll */
function drawThrown(view, roll) {
  const alt = `The dice as the camera saw them, read as ${listed(roll.faces)}`;
  const photo = picture(roll.picture, alt);
  const enlarge = () => openSheet("As the camera saw it", () => picture(roll.picture, alt));
  const total = roll.faces.length > 1 && roll.faces.reduce((sum, face) => sum + face);
  const spent = roll.fate === "dropped" || roll.fate === "undone";
  return [
    h(
      "div.thrown",
      { class: spent ? "spent" : "" },
      h("div", null, drawDice(view, roll), h("p.caption", null, total && h("b", null, `Total ${total} · `), rollCaption(roll))),
      photo && h("button.photo", { type: "button", onclick: enlarge }, photo),
    ),
    roll.lines.length > 0 && h("ul.did", null, roll.lines.map((line) => h("li", null, line))),
  ];
}

/** @param {View} view */
function invitation(view) {
  return view.devices.camera?.state === "ok" ? "Dice thrown in the tray show here." : "Type a roll, or photograph your dice.";
}

/** @param {View} view */
function drawCamera({ devices: { camera } }) {
  if (!camera || camera.state === "ok" || camera.state === "starting") return null;
  return h("a.camera-trouble", { href: address("tray") }, icon("warning"), camera.message);
}

/** @param {View} view */
function drawEarlier(view) {
  const earlier = view.rolls.filter(({ id }) => id !== view.last_roll?.id).map(({ faces }) => h("span", null, faces.map((face) => die(face))));
  return h("div.earlier", { "aria-hidden": true }, earlier);
}
