// Dice that report themselves: pairing them, whose they are, and their batteries and connections.
import { api, attempt } from "../api.js";
import { h } from "../dom.js";
import { drawRoll } from "../play/roll.js";
import { button, card, note } from "../ui/controls.js";
import { drawDie } from "../ui/dice.js";
import { chips, wording } from "../ui/fields.js";
import { changeRoster, rosterNames } from "../ui/roster.js";
import { closeSheets, openSheet } from "../ui/sheets.js";

const LOW_BATTERY = 15;
const LINKS = { connected: "Connected", listening: "Heard, not connected", away: "Asleep or out of range" };

export const open = () => void changeRoster();

/** @param {string} method @param {string} path @param {object} [body] */
const send = (method, path, body) => attempt(() => api(method, `smart-dice/${path}`, body));

/** @param {View} view */
export function draw(view) {
  const device = view.devices.smart_dice;
  if (!device)
    return h(
      "p.soft",
      null,
      "Smart dice are off. Run the Pi's installer, or companion serve, with --smart-dice bluetooth.",
    );
  const isUnconnected = device.dice.some((it) => it.link === "listening");
  return [
    device.message && note(device.message, "danger"),
    view.last_roll?.source === "bluetooth" && !device.searching && drawRoll(view),
    device.searching ? drawSearch(device) : drawStart(device),
    device.dice.length > 0 &&
      card(
        "Paired dice",
        h(
          "ul.rows",
          null,
          device.dice.map((die) => drawPaired(view, die)),
        ),
        isUnconnected &&
          h("p.soft", null, "A die that is only heard still counts, but doesn't light up in play."),
      ),
  ];
}

/** @param {SmartDiceDevice} device */
function drawStart({ dice, simulated, state }) {
  return [
    !dice.length && h("p", null, "Paired Pixels dice report their own rolls, wherever they land."),
    h(
      "div.buttons",
      null,
      button("Pair dice", () => send("POST", "search"), {
        icon: "plus",
        class: dice.length ? "" : "primary",
        disabled: state === "failed",
      }),
      simulated && button("Throw", () => send("POST", "throw", {}), { icon: "throw" }),
    ),
  ];
}

/** @param {SmartDiceDevice} device */
function drawSearch({ found, simulated }) {
  const rows = found.map((die) =>
    h(
      "li",
      { key: die.id },
      h("span.row-link", null, drawShape(die), wording(die.name, die.kind)),
      button("Blink", () => send("POST", `dice/${die.id}/blink`), { "aria-label": `Blink ${die.name}` }),
      button("Pair", () => send("PUT", `dice/${die.id}`, {}), {
        class: "primary",
        "aria-label": `Pair ${die.name}`,
      }),
    ),
  );
  const rollLoose = () => send("POST", "throw", { unpaired: true });
  return card(
    "Roll the dice that you want to pair",
    h(
      "p.soft",
      { role: "status" },
      "Each appears here and blinks blue. Pair it if the die that blinks is yours.",
    ),
    h("ul.rows", null, rows),
    h(
      "div.buttons",
      null,
      simulated && button("Roll a new die", rollLoose, { icon: "throw" }),
      button("Done", () => send("DELETE", "search")),
    ),
  );
}

/** @param {View} view @param {SmartDieView} die */
function drawPaired(view, die) {
  const isLow = die.battery !== null && die.battery <= LOW_BATTERY && !die.charging;
  const battery =
    die.battery !== null && `${die.battery}%${die.charging ? ", charging" : isLow ? ", low" : ""}`;
  return h(
    "li",
    { key: die.id },
    h(
      "button.row-link",
      { type: "button", "data-smart-die": die.id, "data-link": die.link, onclick: () => openDie(die) },
      drawShape(die),
      wording(die.name, `${die.kind} · ${whose(view, die)}`),
      h(
        "span.reach",
        null,
        battery && h("b", { class: isLow ? "low" : "" }, h("span.unseen", null, "Battery "), battery),
        h("small", null, LINKS[die.link]),
      ),
    ),
  );
}

/** @param {View} view @param {SmartDieView} die */
function whose({ seats }, { owner }) {
  const isAbsent = seats.length > 0 && !seats.some((it) => it.label.toLowerCase() === owner.toLowerCase());
  return !owner ? "Anyone's" : isAbsent ? `Anyone's while ${owner} isn't playing` : `${owner}'s`;
}

/** @param {SmartDieView} die */
function drawShape({ kind, glow }) {
  const face = kind === "d100" ? 0 : Number(kind.slice(1));
  return h("span.smart-die", { "data-glow": glow, "aria-hidden": true }, drawDie({ kind, face }));
}

/** @param {SmartDieView} die */
function openDie({ id, name }) {
  openSheet(name, (view) => {
    const device = view.devices.smart_dice;
    const die = device?.dice.find((it) => it.id === id);
    if (!device || !die) return h("p.soft", null, "This die is no longer paired.");
    const players = view.seats.length ? view.seats.map((it) => it.label) : rosterNames();
    const names = [...new Set(["", ...players, die.owner])];
    const owners = names.map((value) => ({ value, label: value || "Anyone" }));
    /** @type {Parameters<typeof chips>[1]} */
    const form = { id, set: (_, owner) => void send("PUT", `dice/${id}`, { owner }) };
    const forget = async () => (await send("DELETE", `dice/${id}`)) && closeSheets();
    const toss = async () => (await send("POST", "throw", { dice: [id] })) && closeSheets();
    return [
      h(
        "fieldset.field",
        null,
        h("legend", null, "Whose is it?"),
        chips(view, form, "owner", owners, die.owner),
      ),
      h(
        "p.soft",
        null,
        "A player's die makes only that player's rolls. Leave dice that you share as anyone's.",
      ),
      h(
        "div.buttons",
        null,
        button([drawShape(die), "Blink"], () => send("POST", `dice/${id}/blink`)),
        device.simulated && button("Throw", toss, { icon: "throw" }),
        button("Forget", forget, { icon: "bin", class: "danger" }),
      ),
    ];
  });
}
