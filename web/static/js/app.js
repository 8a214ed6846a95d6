import { address } from "./address.js";
import { announce } from "./announce.js";
import { patch } from "./dom.js";
import { guardDownloads } from "./downloads.js";
import { setPublic, startStream } from "./live.js";
import { drawJoin, drawNaming, joinFromAddress, resumeFromCookie } from "./pages/join.js";
import { reopenAction } from "./play/actions.js";
import { keepTime, unlockSoundOnTap } from "./play/clock.js";
import { isIdle } from "./play/starting.js";
import { ROUTES, current, follow } from "./router.js";
import { drawShell, drawWaiting, pageTitle } from "./shell.js";
import { unlockSpeechOnTap } from "./speech.js";
import { setRenderer, redraw, state } from "./state.js";
import { drawBetweenTaps, guardTaps } from "./taps.js";
import { applyTheme } from "./theme.js";
import { closeSheets, closeSheetsOnBack, drawSheets } from "./ui/sheets.js";

const root = /** @type {HTMLElement} */ (document.getElementById("app"));

function drawPage() {
  if (!state.token && !state.isResuming) return drawJoin();
  if (!state.view || !state.phone) return drawWaiting();
  if (state.isPublic && (state.view.secrets || state.view.master) && state.view.seat) return drawWaiting();
  if (state.phone.name || ROUTES[current.name].nameless) return drawShell(state.view);
  const isFetchingNamelessPage = ROUTES[location.hash.slice(2)]?.nameless;
  return isFetchingNamelessPage ? drawWaiting() : drawNaming();
}

function draw() {
  setPublic(current.name === "table");
  const { view, shown } = state;
  const focused = document.activeElement;
  if (view && shown && view !== shown) announce(shown, view);
  if (shown && !view) closeSheets();
  if (view && !shown && current.name === "play") reopenAction(view);
  if (view) keepTime(view, shown);
  // A phone that opens the bare address while nobody is playing is asked what to play.
  if (view && !shown && !location.hash && isIdle(view)) location.replace(address("start"));
  state.shown = view;
  applyTheme(view?.accent);
  patch(root, [drawPage(), drawSheets(Boolean(state.view && state.phone?.name && current.page.fillsScreen))]);
  document.title = view ? `${pageTitle(view)} · Table Companion` : "Table Companion";
  Object.assign(root.dataset, {
    version: view?.version,
    connection: state.connection,
    sending: state.sending,
    page: current.name,
  });
  document.documentElement.dataset.showing = current.name;
  current.page.drawn?.();
  // Focus is lost when its element is removed, so move it to the newest heading.
  if (focused && !focused.isConnected && document.activeElement === document.body) {
    /** @type {HTMLElement | undefined} */ ([...root.querySelectorAll("[data-landing]")].pop())?.focus({
      preventScroll: true,
    });
  }
}

/** @param {View | null} view @param {View | null} shown */
function hasChanged(view, shown) {
  return view?.version !== shown?.version || view?.last_roll?.id !== shown?.last_roll?.id;
}

function onAddressChange() {
  void joinFromAddress();
  void follow();
}

async function start() {
  setRenderer(() => drawBetweenTaps(draw, hasChanged(state.view, state.shown) && !state.sending));
  guardTaps();
  addEventListener("resize", redraw);
  document.addEventListener("load", redraw, true); // a picture takes its room only now
  closeSheetsOnBack();
  guardDownloads();
  unlockSpeechOnTap();
  unlockSoundOnTap();
  startStream();
  redraw();
  if (state.isResuming) await resumeFromCookie();
  addEventListener("hashchange", onAddressChange);
  onAddressChange();
}

// old-browser.js has removed the root if the dashboard can't run here.
if (root) void start();
