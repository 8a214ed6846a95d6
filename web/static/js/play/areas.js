// The game's own picture, drawn from the vocabulary of companion/engine/screen.py.
import { h } from "../dom.js";
import { button, note } from "../ui/controls.js";
import { gameIcon } from "../ui/icons.js";
import { openSheet } from "../ui/sheets.js";
import { longestWord } from "../words.js";
import { RANKS, foldable } from "./fitting.js";
import { drawCard, drawMark, drawMarks, drawSpace } from "./pieces.js";
import { drawScoreSheet } from "./score-sheet.js";
import { isOtherSeats, mineFirst, seatTag } from "./seats.js";
import { drawStrips } from "./strips.js";

/** @param {View} view */
export function drawHints(view) {
  const hints = view.hints.map((hint) =>
    note(
      hint.text,
      hint.tone,
      hint.tone === "danger" || hint.tone === "warning" ? null : gameIcon(view, hint.icon),
    ),
  );
  return hints.length > 0 && h("div.hints", foldable("Advice", RANKS.hints), hints);
}

/** What is there to be looked up, such as the rules. @param {View} view */
export function referenceButtons(view) {
  return view.areas
    .filter(isReference)
    .map((area) =>
      button(area.title, () => openSheet(area.title, () => contents(view, area)), { icon: "info" }),
    );
}

/** @param {Area} area */
function isReference(area) {
  return area.kind === "story" && area.reference;
}

/** @param {View} view @param {Area[]} [shown] */
export function drawAreas(view, shown = view.areas) {
  const inPlay = shown.filter((area) => !isReference(area));
  const areas = mineFirst(view, inPlay).map((area) => drawArea(view, area));
  return areas.length > 0 && h("div.areas", null, areas);
}

/** @param {View} view @param {Area} area @param {boolean} [stays] on the screen, however little room there is */
export function drawArea(view, area, stays = isNeeded(view, area)) {
  if (area.kind === "strips") {
    const strips = drawStrips(view, area);
    return stays ? strips : { ...strips, props: { ...strips.props, ...foldable(area.title, RANKS.area) } };
  }
  const isBare = area.kind === "row" && !area.pieces.length;
  return h(
    "section.area",
    {
      key: `${area.kind} ${area.title}`,
      class: `${area.kind}-area${isBare ? " bare" : ""}${area.kind === "story" && area.face ? " faced" : ""}`,
      "data-tone": area.kind === "story" ? area.tone : null,
      ...(stays ? {} : foldable(area.title, rankOf(area))),
    },
    h(
      "h2",
      null,
      area.kind === "story" && gameIcon(view, area.icon),
      area.title,
      seatTag(view, area.seat, area.title),
    ),
    contents(view, area),
  );
}

/** Whether putting it away would cost a tap: it is a card just drawn, or has moves that no button makes as quickly. @param {View} view @param {Area} area */
function isNeeded(view, area) {
  if (area.kind === "story") return isJustDrawn(area);
  if (area.kind === "sheet" || isOtherSeats(view, area)) return false;
  if (!("pieces" in area)) return view.actions.length > 0;
  const tapped = view.actions.filter(({ name }) => area.pieces.some((it) => it?.tap?.action === name));
  return tapped.some((it) => it.rare || it.folded || it.fields.length > 1 || isPickedOnTable(it));
}

/** @param {Area} area */
export function isJustDrawn(area) {
  return area.kind === "story" && area.age === 0;
}

/** @param {Action} action */
function isPickedOnTable({ primary, fields }) {
  return Boolean(primary) && fields.length > 0;
}

/** @param {Area} area */
function rankOf(area) {
  if (area.kind === "story") return RANKS.story;
  if (area.secret) return RANKS.own;
  return area.kind === "row" && !area.pieces.length ? RANKS.piles : RANKS.area;
}

/** @param {View} view @param {Area} area @returns {Child} */
function contents(view, area) {
  switch (area.kind) {
    case "row":
      return area.pieces.length
        ? h(
            "div.cards",
            { vars: { word: longestWord(area.pieces) } },
            area.pieces.map((it) => drawCard(view, it)),
          )
        : h("p.soft", null, area.empty ?? "None");
    case "path":
      return h(
        "div.path",
        null,
        area.pieces.map((it) => drawSpace(view, it)),
      );
    case "grid":
      return drawGrid(view, area);
    case "ring":
      return drawRing(view, area);
    case "sheet":
      return drawSheet(view, area);
    case "scoresheet":
      return drawScoreSheet(view, area);
    case "strips":
      return drawStrips(view, area);
    case "story":
      return [
        area.face && h("p.card-face", null, area.face),
        h("p.story", null, area.text),
        drawMarks(view, "p.marks", area.marks),
      ];
  }
}

/** @param {View} view @param {GridArea} area */
function drawGrid(view, area) {
  const spaces = area.pieces.map((it) => (it ? drawSpace(view, it) : h("span")));
  return h(
    "div.gridded",
    { tabindex: 0, role: "group", "aria-label": area.title },
    h("div.grid", { vars: { columns: area.columns } }, spaces),
    drawMarks(view, "p.legend", area.legend),
  );
}

/** @param {View} view @param {RingArea} area */
function drawRing(view, { pieces, centre }) {
  // As large as the spaces can be without touching, as a share of the ring's width.
  const gap = Math.sin(Math.PI / Math.max(pieces.length, 6));
  const size = Math.min(0.28, (0.98 * gap) / (1 + gap));
  const spaces = pieces.map((piece, index) => {
    const angle = (2 * Math.PI * index) / pieces.length;
    return drawSpace(view, piece, {
      x: ((1 + Math.sin(angle)) / 2) * (1 - size),
      y: ((1 - Math.cos(angle)) / 2) * (1 - size),
    });
  });
  const middle =
    centre && h("div.centre", null, drawSpace(view, { ...centre, text: centre.label, label: "" }));
  return [
    h("div.ring", { vars: { size } }, middle, spaces),
    centre?.text && h("p.legend", null, centre.text),
  ];
}

/** @param {View} view @param {SheetArea} area */
function drawSheet(view, area) {
  const head =
    area.columns.some(Boolean) &&
    h(
      "thead",
      null,
      h(
        "tr",
        null,
        area.columns.map((it) => (it ? h("th", { scope: "col" }, it) : h("td"))),
      ),
    );
  const rows = area.rows.map((row) =>
    h(
      "tr",
      null,
      row.map((mark) => h("td", null, drawMark(view, mark))),
    ),
  );
  return h(
    "div.scrolls",
    { tabindex: 0, role: "group", "aria-label": area.title },
    h("table", null, head, h("tbody", null, rows)),
  );
}
