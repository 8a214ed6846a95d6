import { address } from "../address.js";
import { h } from "../dom.js";
import { state } from "../state.js";
import { icon } from "../ui/icons.js";
import { closeSheets, openSheet } from "../ui/sheets.js";
import { when } from "../words.js";
import { mySeat } from "./seats.js";

const MAX_LINES = 3; // of one step, at the foot

/** The last few steps, newest first. */
export function openLog() {
  openSheet("What just happened", (view) => [
    h(
      "ol.log",
      null,
      view.log.map((step) => drawStep(step)),
    ),
    wholeLogLink(view),
  ]);
}

/** Not from the middle of the table, where it would show this phone's secrets. @param {View} view */
export function wholeLogLink(view) {
  const props = { href: address("review", view.play), onclick: closeSheets };
  return !(state.isPublic && view.secrets) && h("a.button", props, icon("log"), "The whole log");
}

/** @param {LogEntryView & {undone?: boolean}} step @param {...Child} extras */
export function drawStep(step, ...extras) {
  const by = [step.undone && "Undone", step.who, when(step.at)].filter(Boolean).join(" · ");
  const lines = folded(step.lines).map((line) => h("p", null, line));
  return h(
    "li",
    { key: step.step, class: step.undone ? "undone" : "" },
    h("div", null, lines, h("p.by", null, by)),
    extras,
  );
}

/** A run of the same line, as from dealing a secret hand, is said once with its count. @param {string[]} lines */
function folded(lines) {
  const starts = [...lines.keys()].filter((at) => lines[at] !== lines[at - 1]);
  return starts.map((at, run) => {
    const times = (starts[run + 1] ?? lines.length) - at;
    return times > 1 ? `${lines[at]} (×${times})` : lines[at];
  });
}

/** What just happened, above the prompt. A roll's own lines are with its dice. @param {View} view */
export function drawLatest(view) {
  if (view.reversal)
    return h("p.latest.reversal", null, icon(view.reversal.backwards ? "undo" : "redo"), view.reversal.text);
  if (view.result || !view.undo) return null;
  const steps = unseenSteps(view);
  const shown = [...new Set([steps[0], steps[steps.length - 1]])].filter(
    (it) => it.roll !== view.last_roll?.id && String(it.lines) !== view.prompt.title,
  );
  const rows = shown.map((step) => drawLine(view, step));
  return rows.length > 0 && h("p.latest", { onclick: openLog }, rows);
}

/** A step on one line. Another phone's is named, unless it begins with a player. @param {View} view @param {LogEntryView} step */
function drawLine(view, step) {
  const { who, lines } = step;
  const said = folded(lines.length > MAX_LINES ? inBrief(view, step) : lines).join(" · ");
  const names = [who, ...view.seats.map((it) => it.label)];
  const isNamed = names.some((name) => [":", " ", "'"].some((after) => said.startsWith(name + after)));
  return h("span", null, who && who !== state.phone?.name && !isNamed && h("b", null, `${who}: `), said);
}

/** Leaves out what the table shows anyway: cards just drawn, and counters' changes. @param {View} view @param {LogEntryView} step */
function inBrief(view, { step, lines, counter_lines: counters = [] }) {
  const drewCards = view.areas.some((it) => it.kind === "story" && it.age === view.step - step);
  return lines.filter((_, at) => !at || !(drewCards || counters.includes(at)));
}

/**
 * The last step. At a seated phone, all since its own last move if that left more than a headline, such as
 * cards to draw: another player's tap mustn't take it away. Oldest first.
 * @param {View} view
 */
function unseenSteps(view) {
  const own = mySeat(view) ? view.log.findIndex((step) => step.who === state.phone?.name) : -1;
  return view.log.slice(0, own > 0 && view.log[own].lines.length > 1 ? own + 1 : 1).reverse();
}
