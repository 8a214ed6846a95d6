// Dark or light, and a game's colours bent until they can be read on either.
import { kept, redraw } from "./state.js";

const HOUSE_ACCENT = "#e2683c";
// The least helpful ground that coloured text is drawn on, and the page itself; see theme.css.
const GROUNDS = { dark: "#343b49", light: "#e6dcc8" };
const PAGES = { dark: "#11151d", light: "#f3ecdd" };
const INK = "#14110d";

const prefersLight = matchMedia("(prefers-color-scheme: light)");
prefersLight.addEventListener("change", redraw);

function theme() {
  const chosen = kept.get("theme");
  if (chosen === "dark" || chosen === "light") return chosen;
  return prefersLight.matches ? "light" : "dark";
}

/** @param {string} [accent] */
export function applyTheme(accent = HOUSE_ACCENT) {
  const root = document.documentElement;
  const look = `${theme()} ${accent} ${kept.get("text")}`;
  if (root.dataset.look === look) return;
  Object.assign(root.dataset, { look, theme: theme(), text: kept.get("text") });
  for (const [name, value] of Object.entries(accentVars(accent))) root.style.setProperty(`--${name}`, value);
  document.querySelector("meta[name=theme-color]")?.setAttribute("content", PAGES[theme()]);
}

/** @param {string} accent */
export function accentVars(accent) {
  return { accent: bend(accent, INK, 5.5), "accent-text": bend(accent, GROUNDS[theme()], 4.6) };
}

/** A piece's own colour, fit for an icon or a bar. @param {string | null | undefined} colour */
export function tint(colour) {
  return colour ? bend(colour, GROUNDS[theme()], 3) : undefined;
}

/** Lighten or darken `colour` until it stands out from `ground`. @param {string} colour @param {string} ground @param {number} ratio */
function bend(colour, ground, ratio) {
  const behind = luminance(channels(ground));
  const towards = behind < 0.2 ? 255 : 0;
  let rgb = channels(/^#[0-9a-f]{6}$/i.test(colour) ? colour : HOUSE_ACCENT);
  while (contrast(luminance(rgb), behind) < ratio) rgb = rgb.map((it) => it + (towards - it) * 0.04);
  return `rgb(${rgb.map(Math.round).join(" ")})`;
}

/** @param {string} hex */
function channels(hex) {
  return [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));
}

/** As WCAG defines it. @param {number[]} rgb */
function luminance(rgb) {
  const [r, g, b] = rgb
    .map((it) => it / 255)
    .map((it) => (it <= 0.04045 ? it / 12.92 : ((it + 0.055) / 1.055) ** 2.4));
  return 0.2126 * r + 0.7152 * g + 0.0722 * b;
}

/** @param {number} a @param {number} b */
function contrast(a, b) {
  return (Math.max(a, b) + 0.05) / (Math.min(a, b) + 0.05);
}
