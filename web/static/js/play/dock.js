// The dock: what just happened, what to do now, and every move, all in reach of a thumb.
import { h } from "../dom.js";
import { address } from "../router.js";
import { redraw } from "../state.js";
import { button, iconButton } from "../ui/controls.js";
import { gameIcon, icon } from "../ui/icons.js";
import { openSheet } from "../ui/sheets.js";
import { drawAction, sendButton, shapeOf } from "./actions.js";
import { drawByHand } from "./by-hand.js";
import { drawLatest } from "./log.js";
import { playAgainButton } from "./result.js";
import { drawAwaited, drawWaitingRoll, throwButton } from "./rolling.js";
import { isTheirs, mineFirst, seatTag } from "./seats.js";

/** The prompt that the player pushed down to see the table. The next one comes up again by itself. */
let loweredAt = "";

/** @param {View} view */
export function drawDock(view) {
  const usual = view.actions.filter((action) => !action.rare);
  const primary = usual.find((action) => action.primary);
  const shape = primary && shapeOf(primary);
  const rest = usual.filter((action) => action !== primary);
  const moment = `${view.play} ${view.prompt.title}`;
  const lowered = loweredAt === moment;
  const toggle = () => {
    loweredAt = lowered ? "" : moment;
    redraw();
  };
  const tall = shape === "form" || (view.asking && shape === "row") || view.last_roll?.waiting;
  const body = h(
    "div.dock-body",
    { key: moment },
    drawLatest(view),
    h("div.prompt", null, drawPrompt(view), iconButton(lowered ? "up" : "down", lowered ? "Show the moves" : "Hide the moves", toggle, { "aria-expanded": !lowered })),
    h(
      "div.moves",
      null,
      drawWaitingRoll(view),
      drawAwaited(view),
      primary && shape !== "button" && drawAction(view, primary),
      drawBySeat(view, rest),
    ),
  );
  const more = button("More", openMore, { icon: "more", class: "more", "data-more": true });
  return h(
    "section.dock",
    { class: lowered ? "lowered" : tall ? "tall" : "", "aria-label": "Your move" },
    body,
    h("div.dock-foot", null, more, lowered && shape === "form" ? button("Carry on", toggle, { class: "primary" }) : bigButton(view, primary)),
  );
}

/** @param {View} view */
function drawPrompt(view) {
  const { title, text, seat } = view.prompt;
  const words = view.result
    ? [h("h2", { tabindex: -1, "data-landing": true }, "What next?")]
    : [seatTag(view, seat ?? view.turn, title), h("h2", { tabindex: -1, "data-landing": true }, title), text && h("p", null, text)];
  return [gameIcon(view, view.prompt.icon), h("div", null, words)];
}

/** @param {View} view @param {Action | undefined} primary */
function bigButton(view, primary) {
  if (view.result) return [h("a.button", { href: address("shelf") }, icon("shelf"), "Games"), playAgainButton(view)];
  if (primary && shapeOf(primary) === "button") return drawAction(view, primary);
  if (primary && shapeOf(primary) === "form") return sendButton(view, primary);
  return view.takes_dice || (view.uses_dice && !primary && !view.seats.length && !view.phase) ? throwButton(view, "primary") : null;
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
