// Putting a roll right: tap the die, then what it really shows.
import { h } from "../dom.js";
import { move } from "../moves.js";
import { redraw, state } from "../state.js";
import { button, note, picture } from "../ui/controls.js";
import { asArgs, drawDie, facesOf, kindsIn } from "../ui/dice.js";
import { icon } from "../ui/icons.js";
import { openSheet } from "../ui/sheets.js";
import { chips, facePicker, kindPicker, MAX_DICE } from "./keypad.js";

/**
 * Each answer is about one die, and is sent at once. The sheet stays open while the roll needs more of them.
 * @param {RollView} opened @param {number} index
 */
export function openCorrection(opened, index) {
  /** What has been picked for the selected die, ahead of its face. @type {{kind?: string, colour?: string}} */
  let picked = {};
  /** @param {number} at */
  const select = (at) => {
    [index, picked] = [at, {}];
    redraw();
  };
  openSheet("Correct the roll", (view, close) => {
    const roll = asItIsNow(opened);
    const { dice } = roll;
    index = Math.min(index, dice.length);
    const adding = index === dice.length;
    /** @param {object} answer */
    const send = async (answer) => {
      if (!(await correct(roll, { die: index, ...answer }))) return;
      const now = asItIsNow(opened);
      if (now.fate !== "unsure") return close();
      const doubted = now.dice.findIndex((it) => it.doubt);
      select(doubted < 0 ? Math.min(index, now.dice.length - 1) : doubted);
    };
    /** @param {Die} die */
    const answerWith = ({ face, symbol, kind = "d6", colour }) =>
      send({ face: symbol ?? face, kind, colour });
    const like = { ...(dice[index] ?? dice[index - 1]), ...picked };
    const name = like.kind ?? view.wanted?.kinds.find(() => !dice.length)?.name ?? "d6";
    const kind = kindsIn(view).find((it) => it.name.toLowerCase() === name.toLowerCase());
    const isFaceKnown = !adding && !picked.kind && !(like.doubt && roll.waiting);
    /** @param {string} colour */
    const pickColour = (colour) => (isFaceKnown ? answerWith({ ...like, colour }) : (picked.colour = colour));
    const colours = coloursFor(view, roll);
    return [
      picture(roll.picture, "The dice as the camera saw them"),
      h(
        "div.entry",
        null,
        drawSelectable(roll, index, select),
        adding && h("span.die.blank", null, icon("plus")),
      ),
      roll.fate === "unsure" && roll.reason && note(roll.reason, "warning"),
      h("h3", null, adding ? "What does the missing die show?" : "What does it really show?"),
      kindPicker(view, name, (it) => (picked.kind = it)),
      kind &&
        facePicker(facesOf(kind, like.colour), answerWith, false, adding || picked.kind ? undefined : like),
      colours.length > 1 && chips("Colour of the die", "colour", colours, like.colour, pickColour),
      roll.fate !== "taken" &&
        h(
          "div.buttons",
          null,
          button("Remove this die", () => send({ face: null }), {
            icon: "minus",
            disabled: adding || dice.length < 2,
          }),
          button("Add a die", () => select(dice.length), {
            icon: "plus",
            disabled: adding || dice.length >= MAX_DICE,
          }),
        ),
      roll.fate === "shown" &&
        roll.source === "bluetooth" &&
        roll.who &&
        view.wanted &&
        button("Use it: the dice were lent", async () => (await correct(roll, asArgs(dice))) && close()),
      roll.fate === "dropped"
        ? button("It was a roll", async () => (await correct(roll, asArgs(dice))) && close(), {
            class: "quiet",
          })
        : button("Not a roll", async () => (await dismiss(roll)) && close(), { class: "quiet danger" }),
    ];
  });
}

/** Those that the game asks for, and those that the roll's dice were read as. @param {View} view @param {RollView} roll */
function coloursFor({ wanted }, { dice }) {
  return [...new Set([...(wanted?.colours ?? []), ...dice.flatMap((die) => die.colour ?? [])])];
}

/** @param {RollView} roll @param {number} selected @param {(at: number) => void} select */
function drawSelectable({ dice, waiting }, selected, select) {
  return dice.map((die, at) =>
    h(
      "button.die-button",
      { type: "button", "aria-pressed": at === selected, onclick: () => select(at) },
      drawDie(die),
      waiting && die.doubt && h("span.doubt", null, "?"),
    ),
  );
}

/** @param {RollView} roll @param {object} answer */
function correct(roll, answer) {
  return move("correct_roll", { roll: roll.id, ...answer });
}

/** @param {RollView} roll */
function dismiss(roll) {
  return move("dismiss_roll", { roll: roll.id });
}

/** With what other phones have corrected since. @param {RollView} opened @returns {RollView} */
function asItIsNow(opened) {
  const { waiting_roll: waiting, last_roll: last, unused_rolls: unused = [], rolls = [] } = state.view ?? {};
  const whole = [waiting, last, ...unused].find((it) => it?.id === opened.id);
  if (whole) return whole;
  const recent = rolls.find((it) => it.id === opened.id);
  return { ...opened, ...recent, ...(opened.waiting && { waiting: false, fate: "taken" }) };
}
