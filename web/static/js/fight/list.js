// A fight: everyone in turn order. Tap a name to pick them for the last roll, or their figures to open them.
import { h } from "../dom.js";
import { move } from "../moves.js";
import { drawAction } from "../play/actions.js";
import { drawValue, tracksInPlay } from "../play/counters.js";
import { drawName } from "../play/seats.js";
import { drawTiles } from "../play/tracks.js";
import { tint } from "../theme.js";
import { button } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { closeSheets } from "../ui/sheets.js";
import { numeral } from "../words.js";
import { conditionInWords, offered, openFighter, seatOf, trackOf } from "./fighter.js";
import { openParty, openUnits } from "./forms.js";
import { pickedIn, togglePick } from "./picked.js";

export { drawPicked } from "./picked.js";

const MAX_ABOVE_BUTTONS = 8; // fighters

/** @param {View} view @param {Fight} fight */
export function drawList(view, fight) {
  const shared = tracksInPlay(view).filter((it) => !it.seat && !it.id.includes("."));
  return [
    shared.length > 0 && h("div.shared-tracks", null, drawTiles(view, shared)),
    h(
      "ol.fighters",
      { "aria-label": view.turn ? "The order of turns" : "Everyone" },
      fight.fighters.map((it) => drawFighter(view, fight, it)),
    ),
    !isCrowded(view) && drawComingAndGoing(view),
  ];
}

/** @param {View} view @param {Fight} fight @param {Fighter} fighter */
function drawFighter(view, fight, fighter) {
  const { id } = fighter;
  const seat = seatOf(view, id);
  const [health, full, order] = [fight.health, fight.full, fight.order].map((it) => trackOf(view, id, it));
  const [isPicked, isOut, hasTurn] = [pickedIn(view).includes(id), view.out.includes(id), view.turn === id];
  const marks = view.tracks.filter((it) => it.seat === id && it.kind !== "counter" && it.value && !it.quiet);
  const pills = [
    ...(isOut ? ["Out"] : []),
    ...marks.map((it) => it.name),
    ...(fighter.conditions ?? []).map(conditionInWords),
  ];
  const disabled = !offered(view, "hit");
  return h(
    "li.fighter",
    {
      key: id,
      "data-fighter": id,
      "aria-current": hasTurn,
      class: [isOut && "down", isPicked && "picked"].filter(Boolean).join(" "),
      vars: { tint: seat.colour ? tint(seat.colour) : "var(--outline)" },
    },
    hasTurn && h("span.unseen", { mounted: bringIntoView }),
    h(
      "button.who",
      {
        type: "button",
        disabled,
        "aria-pressed": isPicked,
        "data-repeat": true,
        onclick: () => togglePick(view, id),
      },
      h("span.place", null, isPicked ? icon("check") : view.turn && order && numeral(order.value)),
      h(
        "span.about",
        null,
        h(
          "span.conditions",
          null,
          drawName({ ...view, turn: null }, seat),
          pills.map((it) => h("span.condition", null, it)),
        ),
        health &&
          full &&
          h("span.health", { vars: { left: Math.max(0, health.value) / Math.max(1, full.value) } }),
      ),
    ),
    h(
      "button.figures",
      { type: "button", disabled, "data-player": id, onclick: () => openFighter(view, id) },
      h("span.unseen", null, `Open ${seat.label}`),
      health && fighter.hidden && icon("lock"),
      health ? drawValue(view, health, full?.value) : h("span.soft", null, "Hidden"),
    ),
  );
}

/** @param {HTMLElement} marker */
function bringIntoView(marker) {
  requestAnimationFrame(() => marker.parentElement?.scrollIntoView({ block: "nearest" }));
}

/** For the More sheet: the buttons that a long list has no room for. @param {View} view */
export function drawRest(view) {
  return isCrowded(view) && drawComingAndGoing(view);
}

/** @param {View} view */
function isCrowded({ turn, fight }) {
  return Boolean(turn && fight && fight.fighters.length > MAX_ABOVE_BUTTONS);
}

/** @param {View} view */
function drawComingAndGoing(view) {
  const [adding, saved, party] = ["add_units", "add_saved_units", "set_party"].map((it) => offered(view, it));
  const fallen = view.units.map((it) => it.id).filter((it) => view.out.includes(it));
  const clear = async () => (await move("remove_units", { who: fallen.join(" ") })) && closeSheets();
  return h(
    "div.fight-foot",
    null,
    party && !view.turn && !view.units.length && button(`${party.label}…`, () => openParty(view)),
    adding && button(`${adding.label}…`, () => openUnits(view)),
    saved && drawAction(view, saved),
    fallen.length > 0 && offered(view, "remove_units") && button("Clear the fallen", clear),
  );
}
