// Teaching a kind of piece: choose its counter, and tap one in the tray's picture or in a photo.
import { address } from "../address.js";
import { h } from "../dom.js";
import { drawCubeButtons } from "../tray/counting.js";
import { button, card } from "../ui/controls.js";
import { choose, drawExamples, drawShowing, flow, send, taught, teach, watchTray } from "./flow.js";
import { drawPad, drawPhoto, hold, photo, placed } from "./tapping.js";

/** @param {View} view */
export function draw(view) {
  const track = view.tracks.find((it) => it.id === flow.subject);
  if (!track) watchTray(false);
  return taught.draw("tokens", (/** @type {TokenSetup} */ { knows_empty: knowsEmpty, kinds }) => {
    const examples = kinds.map(({ id, track: label, colour, pictured }) => ({
      path: `tokens/kinds/${id}`,
      label,
      colour: pictured ? undefined : colour,
    }));
    const count = h("a.button.primary", { href: address("count") }, "Count pieces");
    return [
      track ? drawTeaching(view, track, knowsEmpty) : drawCounters(view),
      kinds.length > 0 && card("Kinds of piece", drawExamples(examples.reverse()), count),
    ];
  });
}

/** @param {View} view */
function drawCounters({ tracks }) {
  const counters = tracks.filter((it, at) => tracks.findIndex(({ name }) => name === it.name) === at);
  const help = counters.length
    ? "What does the piece count as?"
    : "This play has no counter yet. Add one first.";
  const buttons = counters.map((it) => button(it.name, () => choose(it.id)));
  return card("A cube, disc or meeple", h("p.soft", null, help), h("div.buttons", null, buttons));
}

/** @param {View} view @param {TrackView} track @param {boolean} knowsEmpty */
function drawTeaching(view, track, knowsEmpty) {
  const tray = view.devices.tray;
  const pad = drawPad("piece", (at) => tap(track, at));
  let help = "Photograph one from straight above, on a plain surface, from as high as you will count them.";
  if (tray && knowsEmpty) help = "Put one in the tray by itself, and tap it in the picture.";
  else if (tray) help = "First take everything out of the tray, so that it can be learnt empty.";
  const learnEmpty = button(
    knowsEmpty ? "Learn the empty tray again" : "The tray is empty",
    () => send("POST", "tray/setup/empty"),
    {
      class: knowsEmpty ? undefined : "primary",
    },
  );
  return drawShowing(view, track.name, {
    help: photo ? "Tap the piece in the photo." : help,
    picture: drawPhoto(pad),
    overTray: knowsEmpty && pad,
    fields: !photo && drawCubeButtons(view),
    buttons: tray && !photo && learnEmpty,
    fromPhoto: hold,
    done: () => choose(""),
  });
}

/** @param {TrackView} track @param {number[]} at */
async function tap({ id, name }, at) {
  const query = new URLSearchParams({ track: id, ...placed(at) });
  const isTaught = photo
    ? await teach(name, `tokens/kinds/photo?${query}`, photo.file)
    : await teach(name, "tokens/kinds", { track: id, at });
  if (isTaught) choose("");
}
