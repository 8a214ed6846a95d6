// A fight's script and styles are fetched when a game first has one.
import { h } from "../dom.js";
import { redraw } from "../state.js";
import { button, note } from "../ui/controls.js";
import { loadStyles } from "../ui/styles.js";

/** @type {typeof import("../fight/list.js") | "fetching" | "failed" | null} */
let list = null;

/** @param {View} view @returns {Child} */
export function drawFight(view) {
  if (!view.fight) return null;
  if (!list) void fetchList();
  // A browser remembers a module that failed to load, so only a reload can fetch it.
  if (list === "failed")
    return note(
      "The fight couldn't be fetched.",
      "danger",
      null,
      button("Reload", () => location.reload()),
    );
  return list && list !== "fetching" ? list.drawList(view, view.fight) : h("div.loading");
}

/** In the dock's place, while anyone in the list is picked. @param {View} view */
export function drawPicked(view) {
  return view.fight && list && typeof list !== "string" ? list.drawPicked(view) : null;
}

/** For the More sheet. @param {View} view */
export function drawFightButtons(view) {
  return view.fight && list && typeof list !== "string" ? list.drawRest(view) : null;
}

async function fetchList() {
  list = "fetching";
  const [fetched] = await Promise.all([import("../fight/list.js").catch(() => null), loadStyles("fight")]);
  list = fetched ?? "failed";
  redraw();
}
