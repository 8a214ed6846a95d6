// The first screen: carry on, search, a way in for any game, or a game that has been played here.
import { address, go } from "../address.js";
import { h } from "../dom.js";
import { activeAt, isIdle, resumePlay } from "../play/starting.js";
import { standing } from "../play/standing.js";
import { drawGames, search, startOrOpen } from "../shelf/games.js";
import { keepScore } from "../shelf/keep-score.js";
import { state } from "../state.js";
import { accentVars } from "../theme.js";
import { button } from "../ui/controls.js";
import { Fetched } from "../ui/fetched.js";
import { icon } from "../ui/icons.js";
import { closeSheets } from "../ui/sheets.js";
import { when } from "../words.js";

const MAX_PLAYED = 6;
const WAYS_IN = [
  ["score-pad", "Keep score", "By round or by category"],
  ["life-totals", "Count lives", "Or coins, or anything"],
  ["free-table", "Just dice", "With counters and decks"],
  ["role-playing", "Run a fight", "Initiative and hit points"],
];

/** @type {Fetched<GameList>} */
const shelf = new Fetched();
/** @type {Fetched<Records>} */
const records = new Fetched();
/** @type {Fetched<PlayList>} */
const plays = new Fetched();
/** The play on the table when this page was last drawn, and whether nobody was playing it. */
let seen = { play: 0, isIdle: false };

export function open() {
  seen = { play: 0, isIdle: false };
  search.clear();
  for (const it of [shelf, records, plays]) it.refresh();
}

/** @param {View} view */
export function draw(view) {
  // Someone else has started a game, or thrown the dice.
  if (seen.isIdle && (view.play !== seen.play || !isIdle(view))) go("play");
  seen = { play: view.play, isIdle: isIdle(view) };
  return [
    search.draw(),
    shelf.draw("games", ({ games }) =>
      search.text
        ? drawGames(view, search.among(games))
        : [drawCarryOn(view), drawWaysIn(view, games), drawCameraOffer(view), drawPlayedHere(view, games)],
    ),
    h("a.button.quiet.all-games", { href: address("shelf") }, "All games", icon("next")),
  ];
}

/** @param {View} view */
function drawCameraOffer({ devices: { camera } }) {
  if (camera?.state !== "missing" && !(camera?.phone && camera.message)) return null;
  return h("a.button", { href: address("tray") }, icon("camera"), "Use a phone as the dice camera");
}

/** The play on the table, or else the last one left unfinished. @param {View} view */
function drawCarryOn(view) {
  if (!view.result && (view.step > 0 || view.last_roll))
    return carryOn(view.title || view.name, [standing(view), when(activeAt(view))], () => go("play"));
  return plays.draw("plays?empty=0", ({ plays: [last] }) => {
    const resume = () => resumePlay(last.id);
    return last && !last.result && carryOn(last.title || last.name, [when(last.played_at)], resume);
  });
}

/** @param {string} name @param {string[]} details @param {() => unknown} onclick */
function carryOn(name, details, onclick) {
  return h(
    "section.carry-on",
    null,
    h("div", null, h("h2", null, name), h("p.soft", null, details.filter(Boolean).join(" · "))),
    button("Carry on", onclick, { class: "primary" }),
  );
}

/** @param {View} view @param {GameSummary[]} games */
function drawWaysIn(view, games) {
  const tiles = WAYS_IN.map(([id, title, line]) => {
    const game = games.find((it) => it.id === id);
    const choose = game && id === "score-pad" ? () => chooseSheet(view, game) : undefined;
    return game && drawTile(view, game, title, line, choose);
  });
  return [h("h2.group", null, "For any game"), h("div.ways", null, tiles)];
}

/** @param {View} view @param {GameSummary} pad */
function chooseSheet(view, pad) {
  const byRound = () => {
    closeSheets();
    startOrOpen(state.view ?? view, pad);
  };
  const above = [button("Round by round", byRound), h("h3.group", null, "Or by category")];
  keepScore("", h("div.stack", null, above));
}

/** @param {View} view @param {GameSummary[]} games */
function drawPlayedHere(view, games) {
  const others = games.filter((game) => !WAYS_IN.some(([id]) => id === game.id));
  const played = others.filter((it) => it.last_play).sort((a, b) => b.last_play - a.last_play);
  const shown = (played.length ? played : others).slice(0, MAX_PLAYED);
  return records.draw("records", ({ games: kept }) => {
    const lineOf = (/** @type {GameSummary} */ game) =>
      played.length ? recordLine(kept.find((it) => it.game === game.id)) : "";
    const tiles = shown.map((game) => drawTile(view, game, game.name, lineOf(game)));
    return [
      h("h2.group", null, played.length ? "Played here" : "Games it knows"),
      h("div.ways", null, tiles),
    ];
  });
}

/** @param {GameRecord | undefined} record */
function recordLine(record) {
  if (!record) return "";
  const [leader] = record.players;
  if (record.won + record.lost > 0) return `Won ${record.won} of ${record.won + record.lost}`;
  if (leader?.won) return `${leader.name} has won ${leader.won} of ${leader.plays}`;
  return record.best === null ? "Not finished yet" : `The record is ${record.best}`;
}

/** @param {View} view @param {GameSummary} game @param {string} title @param {string} line @param {() => unknown} [onclick] */
function drawTile(view, game, title, line, onclick = () => startOrOpen(view, game)) {
  return h(
    "button.way",
    { key: game.id, type: "button", "data-game": game.id, vars: accentVars(game.accent), onclick },
    h("b", null, title),
    line && h("span.soft", null, line),
  );
}
