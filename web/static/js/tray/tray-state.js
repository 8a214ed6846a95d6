// What is going on in the tray, and its last throw.
import { h } from "../dom.js";
import { note } from "../ui/controls.js";
import { drawDie } from "../ui/dice.js";
import { icon } from "../ui/icons.js";

/** @type {Record<TrayDevice["state"], [words: string, sign: string]>} */
const STATES = {
  empty: ["Empty", "tray"],
  moving: ["Moving", "throw"],
  hand: ["Hand in view", "hand"],
  read: ["Read", "check"],
  unsure: ["Unsure", "warning"],
};

/** @param {View} view @param {TrayDevice} tray @param {Child} [check] leads to an unsure roll */
export function drawTrayState({ last_roll: roll }, tray, check) {
  const [words, sign] = STATES[tray.state];
  const seen = roll && (roll.source === "camera" || roll.source === "simulated") ? roll : null;
  return [
    h(
      "div.tray-state",
      { "data-state": tray.state },
      h("b", null, icon(sign), words),
      seen && h("span.last", null, h("span.soft", null, "Last throw"), seen.dice.map(drawDie)),
    ),
    tray.state === "unsure" && seen?.waiting && note(seen.reason, "warning", null, check),
  ];
}
