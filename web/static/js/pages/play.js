// The play: the game fills the screen, and the moves are at its foot.
import { h } from "../dom.js";
import { drawArea, drawAreas, drawHints, isJustDrawn } from "../play/areas.js";
import { drawBoards } from "../play/boards.js";
import { drawCover } from "../play/cover.js";
import { drawDock } from "../play/dock.js";
import { drawFight, drawPicked } from "../play/fight.js";
import { RANKS, fit, foldable, withTabs } from "../play/fitting.js";
import { drawNotices } from "../play/notices.js";
import { drawPiles } from "../play/piles.js";
import { drawPool } from "../play/pool.js";
import { openBox, writing } from "../play/boxes.js";
import { drawResult } from "../play/result.js";
import { drawRoll } from "../play/roll.js";
import { drawKeypad } from "../play/sheet-keypad.js";
import { drawHandOver, drawSeatQuestion, mineFirst } from "../play/seats.js";

export const fillsScreen = true;
export const drawn = () => fit();

/** @param {View} view */
export function draw(view) {
  const props = { key: `${view.play} ${Boolean(view.result)}`, tabindex: 0, "data-fits": true };
  return h(
    "div.play",
    null,
    h("main.table", props, withTabs(view, drawTable)),
    drawKeypad(view) ?? drawPicked(view) ?? drawDock(view),
  );
}

/** @param {View} view */
function drawTable(view) {
  // Cards to read aloud come before the numbers that they change, and so does what only this phone can show.
  const stories = [...view.areas, null].findIndex((area) => area?.kind !== "story");
  const first = view.areas.filter((area, at) => at < stories || area.secret);
  const sheets = view.areas.filter((area) => area.kind === "scoresheet" && !first.includes(area));
  const rest = view.areas.filter((area) => !first.includes(area) && !sheets.includes(area));
  const piles = view.piles.filter((pile) => !pile.quiet);
  const boards = drawFight(view) ?? drawBoards(view);
  const hasMuchToRead = view.areas.filter(isJustDrawn).length > 1;
  const rank = view.result ? RANKS.piles : RANKS.own;
  // A box that is corrected after the end needs the result's room.
  const isWriting = Boolean(openBox(view)) && !writing.goesOn;
  return [
    drawNotices(view),
    view.result && isWriting ? null : (drawResult(view) ?? drawCover(view)),
    drawSeatQuestion(view),
    drawPool(view),
    drawRoll(view),
    drawAreas(view, first),
    view.result || hasMuchToRead ? boards && h("div.stack", foldable("Counters", rank), boards) : boards,
    drawHints(view),
    sheets.map((area) => drawArea(view, area, !view.result || isWriting)),
    drawAreas(view, rest),
    drawPiles(view, mineFirst(view, piles)),
    drawHandOver(view),
  ];
}
