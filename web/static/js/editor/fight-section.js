// The editor's form for a fight.
import { asLines, asList, joined, text, yesNo } from "./parts.js";

/** @typedef {import("./parts.js").Keys} Keys */

const LISTS = ["figures", "checks", "conditions"];

/** @type {import("./parts.js").Section} */
export const FIGHT = {
  key: "fight",
  title: "A fight, with monsters",
  thing: "fight",
  single: true,
  fields: [
    text("health", "Damage comes off this counter", { default: "Hit points" }),
    text("full", "Healing stops at this counter", { example: "Most hit points" }),
    text("figures", "Other counters to ask for, one a line", { limit: 400, example: "Armour" }),
    text("roll", "The roll for the order of turns", { example: "initiative" }),
    text("begins", "Rounds count from 1 again at this phase", { example: "Initiative" }),
    yesNo("down_turns", "Players who are out still have turns"),
    text("checks", "Rolls that are never damage, one a line", { limit: 2000 }),
    text("unit", "One of them is called", { example: "monster" }),
    text("conditions", "Conditions, one a line", { limit: 2000, example: "Poisoned\nProne" }),
  ],
  about: (it) => joined(it.health, it.conditions),
  show: (it) => ({ ...it, ...Object.fromEntries(LISTS.map((key) => [key, asLines(it[key])])) }),
  keep: (it) => ({ ...it, ...Object.fromEntries(LISTS.map((key) => [key, asList(it[key])])) }),
  needsInFile: withCounters,
};

/** @param {Keys} fight @param {Keys} file */
function withCounters({ health, full, figures }, { track = [] }) {
  const known = track.map((/** @type {Keys} */ it) => it.name.toLowerCase());
  const missing = [health, full, figures].flat().filter((it) => it && !known.includes(it.toLowerCase()));
  const start = (/** @type {string} */ name) => (name === health || name === full ? { start: 10 } : {});
  return { track: [...track, ...missing.map((name) => ({ name, each_player: true, ...start(name) }))] };
}
