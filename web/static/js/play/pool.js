// The dice of this turn. Tapping one keeps it; dice left lying under the camera are kept by themselves.
import { h } from "../dom.js";
import { move } from "../moves.js";
import { redraw } from "../state.js";
import { iconButton } from "../ui/controls.js";
import { drawDie, shows } from "../ui/dice.js";
import { openCorrection } from "./correction.js";

/** What this phone has marked and the table hasn't confirmed yet, so that quick taps all count. @type {number[] | null} */
let marked = null;

/** @param {View} view @param {boolean} [still] for a screen that nobody touches */
export function drawPool(view, still = false) {
  if (!view.pool || view.result) return null;
  const { dice = [], locked = [], throws = 0, limit } = view.pool;
  const kept = marked ?? view.pool.kept ?? [];
  const open = limit === undefined || throws < limit;
  const buttons = dice.map((die, at) => {
    const held = open && (kept.includes(at) || locked.includes(at));
    const props = {
      type: "button",
      class: locked.includes(at) ? "locked" : held ? "kept" : "",
      disabled: still || !open || locked.includes(at),
      "aria-pressed": held,
      "aria-label": `Keep the ${shows(die)}`,
      "data-keep": at,
      onclick: () => keep(held ? kept.filter((it) => it !== at) : [...kept, at]),
    };
    return h(
      "button.die-button",
      props,
      drawDie(die),
      held && h("small", null, locked.includes(at) ? "aside" : "kept"),
    );
  });
  const roll = view.last_roll?.fate === "taken" && !still ? view.last_roll : null;
  return h(
    "section.roll.pool.felt",
    { "aria-label": "This turn's dice", "data-sized": true },
    h(
      "div.dice",
      { key: `${view.play} ${view.turn} ${throws}`, "data-count": Math.min(dice.length, 7) },
      buttons,
    ),
    h(
      "div.roll-foot",
      null,
      h(
        "p.did",
        null,
        h("span", null, `Throw ${throws}${limit ? ` of ${limit}` : ""}`),
        open && !still && h("span.caption", null, advice(view)),
      ),
      roll && iconButton("pencil", "Correct the last throw", () => openCorrection(roll, 0)),
    ),
  );
}

/** @param {View} view */
function advice(view) {
  return view.devices.camera?.state === "ok"
    ? "Leave the dice you keep in the tray, or tap them."
    : view.last_roll?.source === "bluetooth"
      ? "Throw again the dice that you don't keep."
      : "Tap the dice you keep.";
}

/** @param {number[]} dice */
async function keep(dice) {
  const sending = marked !== null;
  marked = dice;
  redraw();
  if (sending) return;
  for (let sent = null; sent !== marked;) {
    sent = marked;
    if (!(await move("keep_dice", { dice: sent }))) break;
    await new Promise(requestAnimationFrame); // the next move is made on the view that this one drew
  }
  marked = null;
  redraw();
}
