// Every page but the play is fetched when it is first opened.
import { address } from "./address.js";
import * as play from "./pages/play.js";
import { redraw, state } from "./state.js";
import { closeSheets } from "./ui/sheets.js";
import { loadStyles } from "./ui/styles.js";
import { toast } from "./ui/toasts.js";

/**
 * `icon` puts a page in the menu, as `label` or its title; `needs` names what the table must have for it; `back` is the page above it.
 * A `nameless` page is for a phone that is no player's, and opens as soon as that has joined.
 * @typedef {{title: string, label?: string, icon?: string, needs?: "tray" | "panel" | "box" | "smart_dice", back?: string, styles?: string[],
 *   nameless?: boolean, load: () => Promise<Page>}} Route
 * @type {Record<string, Route>}
 */
export const ROUTES = {
  play: { title: "Play", icon: "meeple", load: async () => play },
  start: {
    title: "What are you playing?",
    label: "Games",
    icon: "shelf",
    styles: ["lists", "shelf"],
    load: () => import("./pages/start.js"),
  },
  shelf: {
    title: "All games",
    back: "start",
    styles: ["lists", "shelf"],
    load: () => import("./pages/shelf.js"),
  },
  box: { title: "Box", icon: "box", needs: "box", styles: ["lists"], load: () => import("./pages/box.js") },
  history: { title: "History", icon: "history", styles: ["lists"], load: () => import("./pages/history.js") },
  phones: {
    title: "Phones",
    icon: "phone",
    styles: ["lists", "phones"],
    load: () => import("./pages/phones.js"),
  },
  table: { title: "Table view", icon: "screen", styles: ["table"], load: () => import("./pages/table.js") },
  dice: {
    title: "Fair dice?",
    icon: "chart",
    styles: ["lists", "charts"],
    load: () => import("./pages/dice.js"),
  },
  tray: {
    title: "Dice tray",
    icon: "tray",
    needs: "tray",
    styles: ["lists", "tray"],
    load: () => import("./pages/tray.js"),
  },
  camera: {
    title: "Camera",
    nameless: true,
    styles: ["tray", "camera"],
    load: () => import("./pages/camera.js"),
  },
  "smart-dice": {
    title: "Smart dice",
    icon: "throw",
    needs: "smart_dice",
    styles: ["lists", "smart-dice"],
    load: () => import("./pages/smart-dice.js"),
  },
  count: {
    title: "Count pieces",
    styles: ["lists", "tray", "count"],
    load: () => import("./pages/count.js"),
  },
  teach: {
    title: "Teach",
    icon: "eye",
    styles: ["lists", "tray", "teach"],
    load: () => import("./pages/teach.js"),
  },
  panel: {
    title: "Panel",
    icon: "panel",
    needs: "panel",
    styles: ["panel"],
    load: () => import("./pages/panel.js"),
  },
  settings: { title: "Settings", icon: "settings", load: () => import("./pages/settings.js") },
  editor: {
    title: "Make a game",
    back: "shelf",
    styles: ["editor"],
    load: () => import("./pages/editor.js"),
  },
  review: { title: "Review", back: "history", styles: ["charts"], load: () => import("./pages/review.js") },
};

export const current = { name: "play", page: /** @type {Page} */ (play), args: /** @type {string[]} */ ([]) };

/** Open the page that the address names. */
export async function follow() {
  const hash = location.hash;
  const [asked, ...args] = hash.slice(2).split("/");
  const name = Object.hasOwn(ROUTES, asked) && (state.token || ROUTES[asked].nameless) ? asked : "play";
  const { load, styles = [] } = ROUTES[name];
  const [page] = await Promise.all([load().catch(() => null), ...styles.map(loadStyles)]);
  if (hash !== location.hash) return;
  if (!page) return failed();
  if (name !== current.name || String(args) !== String(current.args)) closeSheets();
  current.page.close?.();
  Object.assign(current, { name, page, args });
  page.open?.(args);
  redraw();
}

function failed() {
  // A browser remembers a module that failed to load, so only a reload can fetch it.
  if (state.connection === "live" && performance.now() > 5000) return location.reload();
  history.replaceState(null, "", address(current.name, ...current.args));
  toast("That page couldn't be fetched. Try again when this phone is back in touch.", "danger");
}
