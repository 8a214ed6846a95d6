// The dock: what just happened, what to do now, and every move, all in reach of a thumb.
import { h } from "../dom.js";
import { address } from "../router.js";
import { button, iconButton } from "../ui/controls.js";
import { gameIcon } from "../ui/icons.js";
import { openSheet } from "../ui/sheets.js";
import { drawAction, sendButton, shapeOf } from "./actions.js";
import { drawByHand } from "./by-hand.js";
import { drawLatest } from "./log.js";
import { isLowered, lower, momentOf } from "./lowering.js";
import { drawPanelLine } from "./panel-line.js";
import { playAgainButton } from "./result.js";
import { drawAwaited, drawWaitingRoll, isOpenTable, photoButton, throwButton, typeButton } from "./rolling.js";
import { isTheirs, mineFirst, seatTag } from "./seats.js";

/** @param {View} view */
export function drawDock(view) {
  const usual = view.actions.filter((action) => !action.rare);
  const primary = usual.find((action) => action.primary);
  const shape = primary && shapeOf(primary);
  const lowered = isLowered(view);
  const big = lowered && shape === "form" ? null : bigButton(view, primary);
  const toggle = iconButton(lowered ? "up" : "down", lowered ? "Show the moves" : "Hide the moves", () => lower(!lowered), { "aria-expanded": !lowered });
  const tools = !view.result && !view.awaiting_dice && (view.takes_dice > 0 || isOpenTable(view)) && !view.last_roll?.waiting;
  const moves = [
    drawWaitingRoll(view),
    drawAwaited(view),
    primary && shape !== "button" && drawAction(view, primary),
    tools && primary && h("div.actions", null, typeButton(view), photoButton(), throwButton(view)),
    drawBySeat(view, usual.filter((action) => action !== primary)),
  ];
  const tall = shape === "form" || (view.asking && shape === "row") || view.last_roll?.waiting;
  return h(
    "section.dock",
    { class: lowered ? "lowered" : tall ? "tall" : "", "aria-label": "Your move" },
    !view.result && h("div.dock-body", { key: momentOf(view) }, drawLatest(view), h("div.prompt", null, drawPrompt(view), toggle), drawPanelLine(view), h("div.moves", null, moves)),
    h(
      "div.dock-foot",
      null,
      button("More", openMore, { icon: "more", class: "aside", "data-more": true }),
      lowered && (!big || usual.length > 1) && button("Moves", () => lower(false), { icon: "up", class: big ? "aside" : "primary" }),
      big,
    ),
  );
}

/** @param {View} view */
function drawPrompt(view) {
  const { title, text, seat } = view.prompt;
  const heading = h("h2", { tabindex: -1, "data-landing": true }, title, " ", seatTag(view, seat ?? view.turn, title));
  return [gameIcon(view, view.prompt.icon), h("div", null, heading, text && h("p", null, text))];
}

/** @param {View} view @param {Action | undefined} primary */
function bigButton(view, primary) {
  if (view.result) return [h("a.button", { href: address("shelf") }, "Games"), playAgainButton(view)];
  if (view.last_roll?.waiting && !primary) return null;
  if (primary) return { button: drawAction, form: sendButton, row: () => null }[shapeOf(primary)](view, primary);
  if (!view.takes_dice && !isOpenTable(view)) return null;
  const thrower = throwButton(view, "primary");
  if (view.awaiting_dice) return [photoButton(thrower ? "aside" : ""), thrower];
  return thrower ? [typeButton(view, "aside"), photoButton("aside"), thrower] : [photoButton(), typeButton(view, "primary")];
}

/** Another seat's moves come last, under its name. @param {View} view @param {Action[]} actions */
function drawBySeat(view, actions) {
  const seats = [...new Set(mineFirst(view, actions).map((action) => action.seat))];
  return seats.map((seat) => {
    const own = actions.filter((action) => action.seat === seat);
    const named = seats.length > 1 || isTheirs(view, { seat });
    return h("div.actions", { key: seat ?? "" }, named && seatTag(view, seat), own.map((action) => drawAction(view, action)));
  });
}

function openMore() {
  openSheet("More", (view) => {
    const rare = view.actions.filter((action) => action.rare);
    return [drawBySeat(view, rare), drawByHand(view)];
  });
}
