// The play on a screen that everyone looks at: a panel for each player if they have counters, or else the table, large.
import { keepAwake } from "../awake.js";
import { h } from "../dom.js";
import { drawArea, drawAreas, drawHints } from "../play/areas.js";
import { tracksInPlay } from "../play/counters.js";
import { drawSharedDock } from "../play/dock.js";
import { drawFight } from "../play/fight.js";
import { fit, withTabs } from "../play/fitting.js";
import { drawNotices } from "../play/notices.js";
import { drawPanelLine } from "../play/panel-line.js";
import { drawPiles } from "../play/piles.js";
import { drawChips, drawPanel, playersOf } from "../play/player.js";
import { drawPool } from "../play/pool.js";
import { drawResult } from "../play/result.js";
import { drawRoll, isSpent, rollCaption } from "../play/roll.js";
import { seatTag } from "../play/seats.js";
import { drawKeypad, fillInButton } from "../play/sheet-keypad.js";
import { drawTally, drawTotal, inOrder } from "../play/tally.js";
import { drawTiles, drawTracks } from "../play/tracks.js";
import { note } from "../ui/controls.js";
import { drawDie } from "../ui/dice.js";
import { gameIcon, icon } from "../ui/icons.js";
import { isSheetOpen } from "../ui/sheets.js";
import { drawToast } from "../ui/toasts.js";
import { listed } from "../words.js";

const MANY = 9; // dice, which are then drawn small, so that their total stays on the screen
const LARGEST = -3; // of the `data-squeeze` steps in table.css

export const fillsScreen = true;
export const open = () => keepAwake(true);
export const close = () => keepAwake(false);
export const drawn = () => fit(document.querySelector("main.far") ? LARGEST : 0);

/** @param {View} view */
export function draw(view) {
  const props = { tabindex: 0, "data-fits": true };
  const hasBoards = view.fight || playersOf(view).length > 0 || view.areas.some((it) => it.kind === "strips");
  if (hasBoards && !view.result)
    return h("div.middle", null, h("main.table", props, withTabs(view, drawMiddle)), drawSharedDock(view));
  const table = h("main.table.far", props, withTabs({ ...view, actions: [] }, drawFar));
  return h("div.middle", null, table, drawKeypad(view) ?? drawFarFoot(view));
}

/** A score sheet is filled in from the middle too. @param {View} view */
function drawFarFoot(view) {
  const [fillIn, toast] = [!view.asking && fillInButton(view), !isSheetOpen() && drawToast()];
  return fillIn
    ? h("section.dock", { "aria-label": "The next move" }, toast, h("div.dock-foot", null, fillIn))
    : toast;
}

/** @param {View} view */
function drawMiddle(view) {
  const shared = tracksInPlay(view).filter((it) => !it.seat);
  return [
    drawNotices(view),
    drawPool(view) ?? drawRoll(view),
    shared.length > 0 && h("div.shared-tracks", null, drawTiles(view, shared)),
    drawFight({ ...view, actions: [] }) ?? (playersOf(view).length > 0 && drawPanels(view)),
    h(
      "div.areas",
      null,
      view.areas.filter((it) => it.kind !== "story" || !it.reference).map((it) => drawArea(view, it, false)),
    ),
  ];
}

/** @param {View} view */
function drawPanels(view) {
  const players = playersOf(view);
  const isUpright = innerHeight > innerWidth;
  const chips = Math.max(innerWidth, innerHeight) / players.length > 150 ? 4 : 2;
  const places = placesFor(players.length, isUpright).map(({ area, turned }, at) =>
    h(
      "div.place",
      { key: players[at].seat.id, "data-sized": true, "data-turned": turned, vars: { area } },
      drawPanel(view, players[at], { inert: true, chips: drawChips(view, players[at], chips) }),
    ),
  );
  return h("div.places", { vars: { rows: isUpright ? Math.ceil(players.length / 2) : 2 } }, places);
}

/**
 * Clockwise round the screen, each turned by so many degrees. Players sit along its long sides, and an odd one
 * at its end.
 * @param {number} count @param {boolean} isUpright
 */
function placesFor(count, isUpright) {
  if (count === 2) return [0, 180].map((turned, at) => ({ turned, area: `${2 - at} / 1` }));
  const along = Array.from({ length: Math.floor(count / 2) }, (_, at) => at + 1);
  const [back, end] = [[...along].reverse(), along.length + 1];
  const sides = isUpright
    ? [
        ...back.map((row) => ({ turned: 90, area: `${row} / 1` })),
        ...along.map((row) => ({ turned: 270, area: `${row} / 2` })),
        { turned: 0, area: `${end} / 1 / auto / span 2` },
      ]
    : [
        ...back.map((column) => ({ turned: 0, area: `2 / ${column}` })),
        ...along.map((column) => ({ turned: 180, area: `1 / ${column}` })),
        { turned: 270, area: `1 / ${end} / span 2` },
      ];
  return sides.slice(0, count);
}

/** @param {View} view */
function drawFar(view) {
  const sheets = view.areas.filter((area) => area.kind === "scoresheet");
  const rest = view.areas.filter((area) => area.kind !== "scoresheet");
  const piles = view.piles.filter((pile) => !pile.quiet);
  return [
    drawNotices(view),
    drawResult(view) ?? drawPrompt(view),
    view.reversal && note(view.reversal.text, "warning", icon(view.reversal.backwards ? "undo" : "redo")),
    drawPanelLine(view),
    !view.result &&
      h(
        "div.far-main",
        null,
        drawPool(view, true) ?? drawFarRoll(view),
        drawTracks(view, tracksInPlay(view), true),
      ),
    drawHints(view),
    sheets.map((area) => drawArea(view, area, !view.result)),
    drawAreas(view, rest),
    drawPiles(view, piles, true),
  ];
}

/** @param {View} view */
function drawPrompt(view) {
  const { title, seat } = view.prompt;
  return h(
    "div.far-prompt",
    null,
    gameIcon(view, view.prompt.icon),
    h("h2", null, title, " ", seatTag(view, seat ?? view.turn, title)),
  );
}

/** @param {View} view */
function drawFarRoll({ last_roll: roll, changed_dice: changed }) {
  if (!roll) return null;
  const isChanged = roll.fate === "taken" && changed.length > 0 && String(changed) !== String(roll.faces);
  const dice = inOrder(roll).map(({ die, index }) =>
    drawDie(isChanged ? { ...die, face: changed[index] } : die),
  );
  const said = isChanged ? [`Changed from ${listed(roll.faces)}`] : roll.lines;
  const lines = said.length ? said : [rollCaption(roll)];
  return h(
    "section.far-roll.felt",
    {
      "aria-label": "The dice",
      class: isSpent(roll) ? "spent" : "",
      "data-sized": true,
      vars: { count: dice.length, lines: lines.length },
    },
    h("div.dice", { key: roll.id, "data-count": Math.min(dice.length, MANY) }, dice),
    roll.fate === "shown" && [drawTotal(roll), drawTally(roll)],
    h(
      "ul.did",
      null,
      lines.map((line) => h("li", null, line)),
    ),
  );
}
