// The buttons that give the table a roll, and the roll that waits for a player's word.
import { api, attempt } from "../api.js";
import { h } from "../dom.js";
import { move } from "../moves.js";
import { button, fileButton, note, picture } from "../ui/controls.js";
import { DEMO_DIE, asArgs, drawDie, shows } from "../ui/dice.js";
import { closeSheets } from "../ui/sheets.js";
import { toast } from "../ui/toasts.js";
import { capital, counted, listed } from "../words.js";
import { openCorrection } from "./correction.js";
import { openTyping } from "./keypad.js";
import { inOrder } from "./tally.js";

/** A roll's dice, each a button that corrects it. @param {View} view @param {RollView} roll */
export function drawDice(view, roll) {
  const dropped = droppedIn(view, roll);
  const dice = inOrder(roll).map(({ die, index }) => {
    const { colour, doubt, kind = "die" } = die;
    const doubted = Boolean(doubt) && roll.waiting;
    const label = `${capital([colour, kind].filter(Boolean).join(" "))} showing ${shows(die)}${doubted ? ", unsure" : dropped.has(index) ? ", dropped" : ""}. Correct it`;
    const props = {
      type: "button",
      "aria-label": label,
      "data-die": index,
      class: dropped.has(index) ? "dropped" : "",
      onclick: () => openCorrection(roll, index),
    };
    return h("button.die-button", props, drawDie(die), doubted && h("span.doubt", null, "?"));
  });
  return h("div.dice", { key: `${view.play} ${roll.id}`, "data-count": Math.min(dice.length, 7) }, dice);
}

/** The positions of the dice that the roll's notation left out. @param {View} view @param {RollView} roll */
function droppedIn({ last_roll, dropped_dice }, roll) {
  const found = new Set();
  for (const { face, kind } of roll.fate === "taken" && roll.id === last_roll?.id ? dropped_dice : [])
    found.add(roll.dice.findIndex((it, at) => it.face === face && it.kind === kind && !found.has(at)));
  return found;
}

/** Whether the simulated tray has the dice that are wanted. @param {View} view */
export function canSimulate({ wanted }) {
  return !wanted?.kinds.some((it) => it.symbols && it.name.toLowerCase() !== DEMO_DIE);
}

/** Only simulated dice can be thrown from a phone. @param {View} view @param {string} [variant] */
export function throwButton(view, variant) {
  const { tray, smart_dice } = view.devices;
  if (!(tray?.simulated || smart_dice?.simulated) || !canSimulate(view)) return null;
  const toss = () => {
    closeSheets();
    void attempt(() => api("POST", tray?.simulated ? "tray/throw" : "smart-dice/throw", {}));
  };
  const rolling = tray?.state === "moving";
  return button(rolling ? "Rolling…" : "Throw", toss, { icon: "throw", class: variant, "data-throw": true });
}

/** @param {string} [variant] */
export function photoButton(variant) {
  /** @param {File} file */
  const read = (file) =>
    attempt(async () => {
      closeSheets();
      toast("Reading the photo…", "plain");
      const reading = await api("POST", "photo", file);
      if (reading.dice.length) toast(`Found ${counted(reading.dice.length, "die", "dice")} in the photo.`);
      else toast("No dice were found in that photo. Take it from above, closer in.", "warning");
    });
  return fileButton("Photo", read, { photo: true, class: variant });
}

/** @param {View} view @param {string} [variant] */
export function typeButton(view, variant) {
  return button(variant === "aside" ? "Type" : "Type a roll", () => openTyping(view.wanted), {
    icon: "pencil",
    class: variant,
    "data-type-roll": true,
  });
}

/** A roll that a player must confirm before the game uses it. @param {View} view */
export function drawWaitingRoll(view) {
  const roll = view.waiting_roll;
  if (!roll) return null;
  const isMisfit = roll.sure && roll.fate === "unsure"; // the table has tried it already
  const fits = !isMisfit && roll.dice.length > 0 && mayFit(view, roll.dice);
  // When one die is wanted and several were found, any of them is a tap away.
  const singles = [...new Map(roll.dice.map((die) => [shows(die), [die]])).values()];
  const readings = fits
    ? [roll.dice]
    : view.takes_dice === 1 && roll.dice.length > 1
      ? singles.filter((it) => mayFit(view, it))
      : [];
  const uses = readings.map((dice) => {
    const label = dice.length > 6 ? "Use these" : `Use ${fits ? "" : "the "}${listed(dice.map(shows))}`;
    const use = () => move("use_roll", { roll: roll.id, ...(fits ? {} : asArgs(dice)) });
    return button(label, use, { class: fits ? "primary" : "offered" });
  });
  const miscounted = roll.dice.length !== view.takes_dice;
  const mendable = !readings.length && roll.dice.length && miscounted && !view.pool;
  const remedy =
    fits || (!miscounted && !view.pool)
      ? " Tap a die to correct it."
      : mendable
        ? " Tap a die to remove it, or to add one."
        : "";
  const behind = view.open_rolls > 1 ? ` ${counted(view.open_rolls - 1, "more throw")} to follow.` : "";
  return h(
    "div.waiting-roll",
    { role: "group", "aria-label": "A roll to check" },
    note(`${roll.reason ?? "Is this your roll?"}${remedy}${behind}`, "warning"),
    h("div.thrown", null, drawDice(view, roll), picture(roll.picture, "The dice as the camera saw them")),
    h(
      "div.buttons",
      null,
      button("Not a roll", () => move("dismiss_roll", { roll: roll.id })),
      uses,
      (!roll.dice.length || (!miscounted && (!fits || view.wanted?.colours))) && typeButton(view),
    ),
  );
}

/** Colours, a cup's draw, part of a roll and which of a pool's dice were kept, are left for the table to judge. @param {View} view @param {Die[]} dice */
function mayFit({ wanted, pool }, dice) {
  if (!wanted || pool) return true;
  if (wanted.cup) return dice.length === wanted.kinds.length;
  if (wanted.handfuls || wanted.apart) return dice.length <= wanted.kinds.length;
  const kinds = (/** @type {string[]} */ names) => String(names.map((it) => it.toLowerCase()).sort());
  return kinds(wanted.kinds.map((it) => it.name)) === kinds(dice.map((it) => it.kind ?? "d6"));
}
