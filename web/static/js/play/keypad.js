// Typing a roll: one tap a die, and one more to change the kind.
import { h } from "../dom.js";
import { move } from "../moves.js";
import { redraw } from "../state.js";
import { button } from "../ui/controls.js";
import { asArgs, drawDie, facesOf, kindsIn, shows } from "../ui/dice.js";
import { closeSheets, openSheet } from "../ui/sheets.js";
import { counted, listed } from "../words.js";
import { isForAnothersPhone } from "./seats.js";

export const MAX_DICE = 200;

/** @typedef {(Die | null)[]} Places a place for each die asked for, which is null once its die is taken back */

/** Dice tapped in the dock so far, and the step that they are for. */
let entry = { at: "", step: 0, dice: /** @type {Places} */ ([]) };
/** The kind last typed freely, which is likely to be the next. */
let freeKind = "d6";

/** While the game waits for dice, their faces can be tapped straight in. @param {View} view */
export function drawAwaited(view) {
  const { wanted } = view;
  if (!wanted || view.waiting_roll || !(view.awaiting_dice || isOnlyWayToThrow(view))) return null;
  if (view.fight && isForAnothersPhone(view)) return null; // everyone throws for initiative at once
  const at = `${view.play} ${view.step} ${view.prompt.id}`;
  if (entry.at !== at) entry = { at, step: view.step, dice: stillWanted(view, wanted) };
  const { dice } = entry;
  const lead = hearsThrows(view) ? "Or tap" : "Tap";
  const typed = filled(dice).length;
  const due = wanted.colours?.filter((it) => dice.some((die) => die?.colour === it));
  const ask = typed
    ? `${counted((wanted.apart && due ? due : wanted.kinds).length - typed, "more die", "more dice")}:`
    : view.pool
      ? `${lead} the ${counted(wanted.kinds.length, "die", "dice")} thrown again:`
      : `${lead} what you rolled:`;
  return h(
    "div.awaited",
    null,
    h("div.entry", null, h("p.soft", null, ask), drawEntered(dice)),
    nextWanted(wanted, dice, () => move("roll", asArgs(filled(dice.splice(0))))),
  );
}

/** One side's dice are kept when the other side's throw lands first. @param {View} view @param {DiceRequest} wanted @returns {Places} */
function stillWanted(view, { apart, colours = [] }) {
  const isRest = apart && view.asking && view.step === entry.step + 1 && new Set(colours).size < apart.length;
  const dice = isRest ? filled(entry.dice) : [];
  return colours.map((colour) => (dice[0]?.colour === colour && dice.shift()) || null);
}

/** Whether a camera or smart dice would report a throw. @param {View} view */
function hearsThrows({ devices: { camera, smart_dice } }) {
  return camera?.state === "ok" || Boolean(smart_dice?.dice.some((it) => it.link !== "away"));
}

/** With no camera, opening a sheet for each throw of a pool or a battle would be a tap too many. @param {View} view */
function isOnlyWayToThrow(view) {
  return Boolean(view.pool || view.wanted?.apart) && !hearsThrows(view);
}

/** @param {DiceRequest | null} wanted the dice that the game would take, or null for any */
export function openTyping(wanted) {
  /** @type {Places} */
  const dice = [];
  const send = async () => (await move("roll", asArgs(filled(dice)))) && closeSheets();
  const typeOthers = () => {
    wanted = null;
    redraw();
  };
  openSheet("Type a roll", (view) => {
    const hint = wanted?.kinds.length === 1 ? "Tap the die's face." : "Tap each die's face.";
    return [
      h("div.entry", null, filled(dice).length ? drawEntered(dice) : h("p.soft", null, hint)),
      wanted ? nextWanted(wanted, dice, send) : anyDice(view, dice, send),
      wanted && !view.expected_dice && !view.pool && button("Other dice", typeOthers, { class: "quiet" }),
    ];
  });
}

/** The faces of the dice that may be tapped next. The last one sends the roll. @param {DiceRequest} wanted @param {Places} dice @param {() => unknown} send */
function nextWanted(wanted, dice, send) {
  const { kinds, colours, apart } = wanted;
  const open = openPlaces(wanted, dice);
  // A row that can take no more stays where it is, so that the others don't move under a finger.
  const places = apart || wanted.cup ? openPlaces(wanted, []) : open;
  const layouts = new Set(places.map(({ kind }) => String(facesOf(kind).map(shows))));
  const rows = places.map(({ at: first, kind }) => {
    const colour = colours?.[first];
    const at = open.find((it) => it.kind.name === kind.name && colours?.[it.at] === colour)?.at;
    if (at === undefined) return facePicker(facesOf(kind, colour), null, true);
    /** @param {Die} die */
    const add = (die) => {
      dice[at] = die;
      const isDue = (/** @type {number} */ place) => !apart || colours?.[place] === die.colour;
      if (kinds.every((_, place) => dice[place] || !isDue(place))) send();
      redraw();
    };
    return facePicker(facesOf(kind, colour), add, kinds.length > 1);
  });
  return h("div.face-rows", { class: layouts.size === 1 ? "alike" : "" }, rows);
}

/** Where the next die may go: the first empty place, or the first for each side or for each kind in a cup. @param {DiceRequest} wanted @param {Places} dice */
function openPlaces({ kinds, colours = [], apart, drawn = 0, cup = [] }, dice) {
  const empty = kinds.flatMap((kind, at) => (dice[at] ? [] : [{ at, kind }]));
  if (!empty.length) return [{ at: kinds.length - 1, kind: kinds[kinds.length - 1] }];
  const begun = filled(dice)[0]?.colour;
  if (apart) {
    const sides = begun ? [begun] : apart;
    return sides.flatMap((colour) => empty.find(({ at }) => colours[at] === colour) ?? []);
  }
  if (!drawn) return empty.slice(0, 1);
  const known = kinds.length - drawn;
  const blind = empty.find(({ at }) => at >= known);
  const all = [...cup.map((it) => it.kind), ...kinds];
  return [...new Map(all.map((kind) => [kind.name, kind])).values()].flatMap((kind) => {
    const held = empty.find((it) => it.at < known && it.kind.name === kind.name);
    const taken = dice.slice(known).filter((die) => die?.kind === kind.name).length;
    const isLeft = cup.some((it) => it.kind.name === kind.name && it.count > taken);
    return held ?? (blind && isLeft ? { at: blind.at, kind } : []);
  });
}

/** @param {View} view @param {Places} places @param {() => unknown} send */
function anyDice(view, places, send) {
  const kind = kindsIn(view).find(({ name }) => name === freeKind) ?? { name: "d6" };
  const dice = filled(places);
  /** @param {Die} die */
  const add = (die) => {
    if (filled(places).length < MAX_DICE) places.push(die);
    redraw();
  };
  return [
    kindPicker(view, kind.name, (name) => (freeKind = name)),
    facePicker(facesOf(kind), add, true),
    button(dice.length && dice.length < 7 ? `Roll ${listed(dice.map(shows))}` : "Roll", send, {
      class: "primary",
      disabled: !dice.length,
      "data-move": "roll",
    }),
  ];
}

/** @param {Places} places */
function filled(places) {
  return places.flatMap((die) => die ?? []);
}

/** @param {View} view @param {string} chosen @param {(name: string) => unknown} pick */
export function kindPicker(view, chosen, pick) {
  const names = kindsIn(view).map(({ name }) => name);
  return chips("Kind of die", "kind", names, chosen, pick);
}

/** @param {string} label @param {string} what @param {string[]} names @param {string | undefined} chosen @param {(name: string) => unknown} pick */
export function chips(label, what, names, chosen, pick) {
  const buttons = names.map((name) => {
    const onclick = () => {
      pick(name);
      redraw();
    };
    const props = { type: "button", "aria-pressed": name === chosen, [`data-pick-${what}`]: name, onclick };
    return h("button", props, name);
  });
  return h("div.kinds", { role: "group", "aria-label": label }, buttons);
}

/** @param {Die[]} faces @param {((die: Die) => unknown) | null} pick @param {boolean} repeats whether two quick taps mean two dice @param {Die} [marked] */
export function facePicker(faces, pick, repeats, marked) {
  const [{ colour, kind, symbol }] = faces;
  const label = ["Faces", colour ?? (symbol && kind)].filter(Boolean).join(": ");
  const buttons = faces.map((die) => {
    const props = {
      type: "button",
      onclick: () => pick?.(die),
      disabled: !pick,
      "data-face": die.symbol ?? die.face,
      "data-repeat": repeats,
      "aria-current": marked !== undefined && shows(marked) === shows(die),
    };
    const name =
      die.symbol && !/^\d+$/.test(die.symbol) && h("span.face-name", { "aria-hidden": true }, die.symbol);
    return h("button.die-button", props, drawDie(die), name);
  });
  return h(
    "div.faces",
    { role: "group", "aria-label": label, class: faces.length > 12 ? "many" : "" },
    buttons,
  );
}

/** @param {Places} dice tapping one takes it back, and leaves the others in their places */
function drawEntered(dice) {
  return dice.map((die, index) => {
    if (!die) return null;
    const remove = () => {
      dice[index] = null;
      redraw();
    };
    const props = { type: "button", "aria-label": `Take back the ${shows(die)}`, onclick: remove };
    return h("button.die-button", props, drawDie(die));
  });
}
