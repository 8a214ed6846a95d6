// Those who are picked in a fight's list, and the buttons that apply the last roll to them.
import { h } from "../dom.js";
import { move } from "../moves.js";
import { isSpent } from "../play/roll.js";
import { redraw, state } from "../state.js";
import { button, iconButton } from "../ui/controls.js";
import { askFor } from "../ui/form.js";
import { isSheetOpen } from "../ui/sheets.js";
import { drawToast } from "../ui/toasts.js";
import { listed } from "../words.js";
import { offered, openConditions, seatOf } from "./fighter.js";

const MAX_NAMED = 3;

let picks = { occasion: "", ids: /** @type {string[]} */ ([]) };

/** Picks lapse when the play ends, or their buttons would cover Play again. @param {View} view */
function occasionOf({ play, status }) {
  return `${play} ${status}`;
}

/** @param {View} view */
export function pickedIn(view) {
  const ids = picks.occasion === occasionOf(view) ? picks.ids : [];
  return ids.filter((id) => view.fight?.fighters.some((it) => it.id === id));
}

/** @param {View} view @param {string} id */
export function togglePick(view, id) {
  const ids = pickedIn(view);
  picks = {
    occasion: occasionOf(view),
    ids: ids.includes(id) ? ids.filter((it) => it !== id) : [...ids, id],
  };
  redraw();
}

function dropPicks() {
  picks.ids = [];
  redraw();
  return true;
}

/** @param {View} view */
export function drawPicked(view) {
  const [ids, hit] = [pickedIn(view), offered(view, "hit")];
  // A throw that is awaited or in doubt needs the dock, and the picks wait for it.
  if (!ids.length || !hit || view.awaiting_dice || view.waiting_roll) return null;
  const who = ids.join(" ");
  const names =
    ids.length > MAX_NAMED ? `${ids.length} picked` : listed(ids.map((it) => seatOf(view, it).label));
  /** @param {Args} args */
  const send = async (args) => !state.sending && (await move("hit", { ...args, who })) && dropPicks();
  const typed = hit.fields.slice(1).map((it) => (it.kind === "number" ? { ...it, default: undefined } : it));
  return h(
    "section.dock.picked-dock",
    { "aria-label": "Those picked" },
    !isSheetOpen() && drawToast(),
    h("div.picked-head", null, h("h2", null, names), iconButton("close", "Pick nobody", dropPicks)),
    h(
      "div.uses-of-roll",
      null,
      button("Type an amount", () => askFor(names, typed, "Apply", send)),
      button("Condition", () => openConditions(ids, dropPicks)),
      drawUses(view, hit, send),
    ),
  );
}

/** @param {View} view @param {Action} hit @param {(args: Args) => unknown} send */
function drawUses({ last_roll: roll }, hit, send) {
  if (!roll || isSpent(roll)) return null;
  // The game says what a roll that it took is worth. With the amount left to it, a correction reaches this move too.
  const isTheGames = roll.fate === "taken";
  const total = isTheGames ? Number(hit.fields.find((it) => it.name === "amount")?.default ?? 0) : roll.total;
  if (total < 1) return null;
  /** @type {Args} */
  const amount = isTheGames ? {} : { amount: total };
  const half = Math.floor(total / 2);
  /** @param {string} label @param {string} use @param {boolean} halved @param {string} [variant] */
  const draw = (label, use, halved, variant) =>
    button(label, () => send({ ...amount, use, halved }), { class: variant });
  return [
    draw(`Heal half: ${half}`, "healing", true),
    draw(`Half damage: ${half}`, "damage", true),
    draw(`Heal ${total}`, "healing", false),
    draw(`Damage ${total}`, "damage", false, "primary"),
  ];
}
