// The table and the dock share a small screen. A tall dock gets out of the way when the player scrolls the
// table and comes back with the next prompt, and the table scrolls itself to what is new.
import { redraw, state } from "../state.js";

const LEAVE_ALONE_MS = 1500;
const PULL_PX = 40;
const IN_THE_WAY = 0.36; // of the screen's height

let loweredAt = "";
let touchedAt = -Infinity;

/** What the dock is about just now. @param {View} view */
export function momentOf(view) {
  return `${view.play} ${view.round} ${view.prompt.title} ${view.last_roll?.waiting ? view.last_roll.id : ""}`;
}

/** @param {View} view */
export function isLowered(view) {
  if (loweredAt !== momentOf(view)) loweredAt = "";
  return Boolean(loweredAt);
}

/** @param {boolean} lowered */
export function lower(lowered) {
  loweredAt = lowered && state.shown ? momentOf(state.shown) : "";
  redraw();
}

/** Pulling down at the top of the table brings the dock back. @param {HTMLElement} table */
export function lowerOnScrolling(table) {
  let from = 0;
  /** @param {TouchEvent} event */
  const dragged = ({ touches }) => {
    const dock = table.nextElementSibling?.getBoundingClientRect();
    const covers = dock && dock.left < table.clientWidth / 2 && dock.height > innerHeight * IN_THE_WAY;
    const pull = touches[0].clientY - from;
    if (pull < -PULL_PX && covers && table.scrollTop > 0 && !loweredAt) lower(true);
    if (pull > PULL_PX && table.scrollTop <= 0 && loweredAt) lower(false);
  };
  for (const kind of ["pointerdown", "touchmove", "wheel"]) {
    table.addEventListener(kind, () => (touchedAt = performance.now()), { passive: true });
  }
  table.addEventListener("touchstart", ({ touches }) => (from = touches[0].clientY), { passive: true });
  table.addEventListener("touchmove", dragged, { passive: true });
}

/** Bring a new roll or a new card into view, unless the player is busy on the table. @param {Element} news */
export function revealTop(news) {
  if (performance.now() - touchedAt > LEAVE_ALONE_MS) news.closest("main.table")?.scrollTo(0, 0);
}
