import { h } from "../dom.js";
import { move } from "../moves.js";
import { state } from "../state.js";
import { tint } from "../theme.js";
import { iconButton } from "../ui/controls.js";
import { askFor } from "../ui/form.js";
import { gameIcon, icon } from "../ui/icons.js";
import { numeral, signed } from "../words.js";
import { seatTag } from "./seats.js";

const FARTHEST = 999_999_999;
const MOST_NOTCHES = 24;
const LONGEST_GAUGE = 200;

/** @param {View} view @param {Track[]} tracks @param {boolean} [still] only to be looked at */
export function drawTracks(view, tracks, still = false) {
  if (!tracks.length) return null;
  const drawn = tracks.map((track) => drawTrack(view, track, still));
  const inThrees = tracks.length % 3 === 0 && tracks.every(({ value }) => value > -10 && value < 100);
  return h("div.tracks", { class: inThrees ? "in-threes" : "", role: "group", "aria-label": "Tracks" }, drawn);
}

/** @param {View} view @param {Track} track @param {boolean} still */
function drawTrack(view, track, still) {
  const { id, label, value, min, max, change } = track;
  const span = min === null || max === null || max - min > LONGEST_GAUGE ? 0 : max - min;
  const name = fullName(view, track);
  /** @param {number} by */
  const adjuster = (by) =>
    iconButton(by > 0 ? "plus" : "minus", `${name} ${by > 0 ? "up" : "down"} 1`, () => move("adjust", { track: id, by }), {
      "data-by": by,
      "data-repeat": true,
      class: value === (by > 0 ? max : min) ? "at-end" : "",
    });
  const face = [
    h("span.track-name", null, gameIcon(view, track.icon), label, seatTag(view, track.seat, label)),
    h("span.value", null, h("b", null, numeral(value)), span > 0 && h("small", null, `/${max}`)),
  ];
  const vars = { tint: tint(track.colour), filled: span ? (value - (min ?? 0)) / span : 0, notches: span > MOST_NOTCHES ? 1 : span };
  return h(
    "div.track",
    { key: id, "data-track": id, class: track.low ? "low" : "", vars },
    still ? h("p.track-face", null, face) : [h("button.track-face", { type: "button", title: "Set it", onclick: () => openSetting(track, name) }, face), adjuster(-1), adjuster(1)],
    span > 0 && h("div.gauge"),
    h(
      "p.flags",
      null,
      track.low && h("span.flag", { "data-tone": "danger" }, icon("warning"), "Low"),
      change ? h("span.flag.change", { key: view.version }, signed(change)) : null,
    ),
  );
}

/** @param {View} view @param {Track} track */
function fullName(view, track) {
  const seat = view.seats.find((it) => it.id === track.seat);
  return seat && !track.label.includes(seat.label) ? `${seat.label}: ${track.label}` : track.label;
}

/** @param {Track} track @param {string} name */
function openSetting(track, name) {
  /** @type {Field} */
  const field = { kind: "number", name: "value", label: "Set it to", min: track.min ?? -FARTHEST, max: track.max ?? FARTHEST, default: track.value };
  askFor(name, [field], "Set", async ({ value }) => {
    const now = state.view?.tracks.find((it) => it.id === track.id) ?? track;
    return value === now.value || move("adjust", { track: track.id, by: Number(value) - now.value });
  });
}
