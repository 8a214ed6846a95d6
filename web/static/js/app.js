import { announce } from "./announce.js";
import { patch } from "./dom.js";
import { stayInStep } from "./live.js";
import { drawJoin, drawNaming, takeInvitation } from "./pages/join.js";
import { current, follow } from "./router.js";
import { drawShell, drawWaiting, pageTitle } from "./shell.js";
import { drawWith, redraw, state } from "./state.js";
import { drawSteadily, guardTaps } from "./taps.js";
import { applyTheme } from "./theme.js";
import { closeSheets, drawSheets } from "./ui/sheets.js";

const root = /** @type {HTMLElement} */ (document.getElementById("app"));

function drawPage() {
  if (!state.token) return drawJoin();
  if (!state.view || !state.phone) return drawWaiting();
  return state.phone.name ? drawShell(state.view) : drawNaming();
}

function draw() {
  const { view, shown } = state;
  const focused = document.activeElement;
  if (view && shown && view !== shown) announce(shown, view);
  if (shown && !view) closeSheets();
  state.shown = view;
  applyTheme(view?.accent);
  patch(root, [drawPage(), drawSheets()]);
  document.title = view ? `${pageTitle(view)} · Table Companion` : "Table Companion";
  Object.assign(root.dataset, {
    version: view?.version,
    line: state.line,
    sending: state.sending,
    page: current.name,
  });
  // A keyboard's place is lost when its button goes; carry on from whatever the screen asks for next.
  if (focused && !focused.isConnected && document.activeElement === document.body) {
    /** @type {HTMLElement | undefined} */ ([...root.querySelectorAll("[data-landing]")].pop())?.focus({
      preventScroll: true,
    });
  }
}

/** @param {View | null} view @param {View | null} shown */
function isNews(view, shown) {
  return view?.version !== shown?.version || view?.last_roll?.id !== shown?.last_roll?.id;
}

function arrive() {
  void takeInvitation();
  void follow();
}

drawWith(() => drawSteadily(draw, isNews(state.view, state.shown) && !state.sending));
guardTaps();
stayInStep();
addEventListener("hashchange", arrive);
arrive();
redraw();
