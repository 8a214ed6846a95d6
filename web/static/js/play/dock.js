// The foot of the screen: what just happened, what to do now, and the moves, with the expected one in the last row.
import { h } from "../dom.js";
import { state } from "../state.js";
import { button, iconButton } from "../ui/controls.js";
import { gameIcon } from "../ui/icons.js";
import { isSheetOpen, openSheet } from "../ui/sheets.js";
import { drawToast } from "../ui/toasts.js";
import { drawAction, drawPair, sendButton, shapeOf } from "./actions.js";
import { referenceButtons } from "./areas.js";
import { drawByHand } from "./by-hand.js";
import { cardButtons, drawShownCard } from "./card.js";
import { cancelButton } from "./cancel.js";
import { passClockButton } from "./clock.js";
import { drawFightButtons } from "./fight.js";
import { drawAwaited } from "./keypad.js";
import { rollForMeButton, rollsDigitally } from "./kit.js";
import { drawLatest, openLog } from "./log.js";
import { forThisSeat } from "./own-moves.js";
import { drawPanelLine } from "./panel-line.js";
import { endButtons } from "./result.js";
import { drawWaitingRoll, photoButton, throwButton, typeButton } from "./rolling.js";
import { drawSeats, mineFirst, mySeat, seatTag } from "./seats.js";
import { fillInButton } from "./sheet-keypad.js";
import { drawUnused } from "./unused-rolls.js";

const MAX_PAIR = 24; // letters
const MAX_IN_FOOT = 2; // moves beside More, when none is the expected one

/** @param {View} view */
export function drawDock(view) {
  const { actions, prompt } = forThisSeat(view);
  const primary = actions.find((action) => action.primary);
  const rest = actions.filter((action) => action !== primary);
  const big = bigButton(view, primary);
  const isLaidOut = primary && (shapeOf(primary) === "form" || (shapeOf(primary) === "row" && !big));
  const awaited = drawAwaited(view);
  const aside = primary && diceAside(view, primary, Boolean(awaited));
  const hasRoom = big ? primary && !aside && !view.asking && arePair(view, [primary, ...rest]) : !isLaidOut;
  const inFoot = hasRoom && rest.length <= MAX_IN_FOOT && rest.every((it) => isPlain(view, it));
  const moves = [
    !view.asking && cancelButton(view),
    drawUnused(view),
    drawWaitingRoll(view),
    awaited,
    drawShownCard(view),
    isLaidOut && drawAction(view, primary),
    !inFoot && drawBySeat(view, rest),
  ];
  const body = view.result
    ? [drawLatest(view), drawUnused(view)]
    : [drawNow(view, prompt), drawPanelLine(view), h("div.moves", null, moves)];
  const key = `${view.play} ${view.round} ${view.prompt.id} ${view.waiting_roll?.id ?? ""}`;
  return h(
    "section.dock",
    { class: isLaidOut || view.waiting_roll || rest.some(isLarge) ? "tall" : "", "aria-label": "Your move" },
    !isSheetOpen() && drawToast(),
    h("div.dock-body", { key }, body),
    h(
      "div.dock-foot",
      { class: inFoot && rest.length ? "shared" : "" },
      moreButton(),
      view.asking && cancelButton(view),
      view.takes_card && view.asking && cardButtons(view, big ? "aside" : ""),
      aside,
      inFoot && rest.map((action) => drawAction(view, action)),
      passClockButton(view),
      big,
    ),
  );
}

/** For a screen in the middle of the table: one row, and only in a game that has a next move. @param {View} view */
export function drawSharedDock(view) {
  const primary = view.actions.find((action) => action.primary);
  const next = primary
    ? drawAction(view, { ...primary, folded: true })
    : view.takes_dice > 0 && rollButton(view);
  const clock = passClockButton(view);
  const isOnThePanels = !view.reversal && view.tracks.some((it) => it.change);
  return h(
    "section.dock",
    { "aria-label": "The next move" },
    !isSheetOpen() && drawToast(),
    h("div.dock-body", null, !isOnThePanels && drawLatest(view), drawPanelLine(view), drawWaitingRoll(view)),
    (next || clock) && h("div.dock-foot", null, primary && diceAside(view, primary), clock, next),
  );
}

/** @param {View} view */
function rollButton(view) {
  if (rollsDigitally(view)) return rollForMeButton(view, "primary");
  return throwButton(view, "primary") ?? typeButton(view, "primary");
}

function moreButton() {
  return button("More", openMore, { icon: "more", class: "aside", "data-more": true });
}

/** Two buttons that are short enough to share the last row. @param {View} view @param {Action[]} actions */
function arePair(view, actions) {
  const areBare = actions.every((it) => !it.note && !it.fields.length);
  return (
    !view.big && actions.length === 2 && areBare && actions.map((it) => it.label).join("").length <= MAX_PAIR
  );
}

/** A button that needs no heading to say whose it is. @param {View} view @param {Action} action */
function isPlain(view, action) {
  return shapeOf(action) === "button" && !headingFor(view, action);
}

/** The seat whose name a move needs before it, if any. @param {View} view @param {Action} action */
function headingFor(view, { seat, label }) {
  return seat && seat !== (mySeat(view) || view.turn) && seatTag(view, seat, label) ? seat : "";
}

/** @param {Action} action */
function isLarge(action) {
  const [field] = action.fields;
  return (
    shapeOf(action) === "form" ||
    (shapeOf(action) === "row" && field.kind === "choices" && field.choices.length > 8)
  );
}

/** A game with no order of play has only its name to say, and the bar has said it. @param {View} view @param {Prompt} prompt */
function drawNow(view, { title, text, seat, icon }) {
  const isIdle = title === view.name && !text;
  const props = { tabindex: -1, "data-landing": true, class: isIdle ? "unseen" : "" };
  const heading = h("h2", props, gameIcon(view, icon), title, " ", seatTag(view, seat ?? view.turn, title));
  return h(
    "div.prompt",
    null,
    h("div", null, drawLatest(view), heading, text && h("p", null, text)),
    view.undo && iconButton("log", "What just happened", openLog),
  );
}

/** @param {View} view @param {Action | undefined} primary */
function bigButton(view, primary) {
  if (view.result) return endButtons(view);
  if (view.waiting_roll && !primary) return throwButton(view);
  const fillIn = !view.asking && (!primary || primary.name === "score_round") && fillInButton(view);
  if (fillIn) return fillIn;
  if (primary && shapeOf(primary) === "row") return drawPair(view, primary);
  if (primary) return shapeOf(primary) === "form" ? sendButton(view, primary) : drawAction(view, primary);
  if (!view.takes_dice && !view.open_table) return null;
  const thrower = rollsDigitally(view) ? rollForMeButton(view, "primary") : throwButton(view, "primary");
  if (view.awaiting_dice) return [photoButton(thrower ? "aside" : ""), thrower];
  return thrower
    ? [typeButton(view, "aside"), photoButton("aside"), thrower]
    : [photoButton(), typeButton(view, "primary")];
}

/** A way to roll, where dice may be thrown but the big button does something else. @param {View} view @param {Action} primary @param {boolean} [hasKeypad] */
function diceAside(view, primary, hasKeypad) {
  if (!view.takes_dice && !view.open_table) return null;
  if (rollsDigitally(view)) return rollForMeButton(view, "aside");
  return throwButton(view, "aside") ?? (!primary.throw && !hasKeypad && typeButton(view, "aside"));
}

/** Buttons go together, so that they share rows. A move for another player comes after their name. @param {View} view @param {Action[]} actions */
function drawBySeat(view, actions) {
  const heading = (/** @type {Action} */ action) => headingFor(view, action);
  const groups = [...new Set(mineFirst(view, actions).map(heading))];
  return groups.map((seat) => {
    const own = actions.filter((action) => heading(action) === seat);
    const buttons = own.filter((action) => shapeOf(action) === "button");
    const drawn = [...own.filter((it) => !buttons.includes(it)), ...buttons].map((it) =>
      drawAction(view, it),
    );
    return h("div.actions", { key: seat }, seatTag(view, seat), drawn);
  });
}

export function openMore() {
  openSheet("More", (view) => {
    // The middle of the table has no room for any move but the next.
    const moves = view.actions.filter((it) => !it.quiet && (it.rare || (state.isPublic && !it.primary)));
    const references = referenceButtons(view);
    return [
      drawFightButtons(view),
      references.length > 0 && h("div.actions", null, references),
      drawBySeat(view, moves),
      drawByHand(view),
      view.seats.length > 1 && !view.secrets && !state.isPublic && drawSeats(view, "h3"),
    ];
  });
}
