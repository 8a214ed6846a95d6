// What teaching a die, a card and a piece have in common.
import { api, attempt } from "../api.js";
import { h } from "../dom.js";
import { drawLiveView, startLiveView, stopLiveView } from "../tray/live-view.js";
import { button, card, fileButton, iconButton } from "../ui/controls.js";
import { Fetched } from "../ui/fetched.js";
import { confirmed } from "../ui/sheets.js";
import { clearToast, toast } from "../ui/toasts.js";
import { hold } from "./tapping.js";

/** @typedef {{path: string, label: string, note?: string, colour?: string}} Example a `colour` stands in for its picture */

/** The list of the sort that is open. @type {Fetched<any>} */
export const taught = new Fetched();
/** The die or counter being taught, and the name typed for it or its face. */
export const flow = { subject: "", typed: "" };
let isLive = false;

export function reset() {
  choose("");
  watchTray(false);
  taught.refresh();
}

/** @param {string} subject "" goes back to the list */
export function choose(subject) {
  Object.assign(flow, { subject, typed: "" });
  hold(null);
  document.querySelector("main")?.scrollTo(0, 0);
}

/** The live view runs only while it is drawn. @param {boolean} isWanted */
export function watchTray(isWanted) {
  if (isWanted !== isLive) queueMicrotask(isWanted ? startLiveView : stopLiveView);
  isLive = isWanted;
}

/**
 * The step in which the thing is shown to a camera.
 * @param {View} view @param {string} title
 * @param {{help: string, fromPhoto: (file: File) => unknown, done: () => unknown, picture?: Child, overTray?: Child,
 *   fields?: Child, buttons?: Child}} parts
 */
export function drawShowing(view, title, { help, fromPhoto, done, picture, overTray, fields, buttons }) {
  const tray = view.devices.tray;
  watchTray(Boolean(tray && !picture));
  const photo = fileButton("Photograph it", fromPhoto, { photo: true, class: tray ? undefined : "primary" });
  return card(
    `Teaching ${title}`,
    h("p.soft", null, help),
    picture ?? (tray && drawLiveView(overTray)),
    fields,
    h("div.buttons", null, buttons, photo, button("Done", done, { icon: "check" })),
  );
}

/** @param {Example[]} examples */
export function drawExamples(examples) {
  const drawn = examples.map((it) =>
    h(
      "li",
      { key: it.path },
      it.colour
        ? h("span.swatch", { vars: { colour: it.colour } })
        : h("img", { src: `/api/${it.path}`, alt: "", loading: "lazy" }),
      h("span", null, it.label, it.note && h("small.soft", null, it.note)),
      iconButton("bin", `Remove this picture of ${it.label}`, () =>
        remove(`this picture of ${it.label}`, "You can teach it again at any time.", it.path),
      ),
    ),
  );
  return drawn.length > 0 && h("ul.examples", null, drawn);
}

/** @param {string} what @param {string} after @param {string} path */
export async function remove(what, after, path) {
  if (await confirmed(`Remove ${what}?`, h("p", null, after), "Remove")) await send("DELETE", path);
}

/** @param {string} label @param {string} path @param {object} body */
export async function teach(label, path, body) {
  const answer = await send("POST", path, body);
  if (answer?.lookalike) {
    const { kind, symbol } = answer.lookalike;
    const advice = "Show it again, closer or in better light. If they are one face, remove one of them.";
    toast(`${label} looks like ${kind}'s ${symbol}. ${advice}`, "warning");
  } else if (answer) {
    toast(`Learnt ${label}. Check its picture below.`);
    flow.typed = "";
  }
  return Boolean(answer);
}

/** @param {string} method @param {string} path @param {object} [body] */
export async function send(method, path, body) {
  clearToast();
  const answer = await attempt(() => api(method, path, body));
  taught.refresh();
  return answer;
}
