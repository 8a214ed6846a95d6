// The plain page that the camera's code opens. It shows what to tap at the browser's warning, and leads there.
import { h, patch } from "../dom.js";

/** What is tapped on each screen, a line of the drawing at a time. */
const TAPS = {
  safari: [["Show Details"], ["visit this", "website"], ["Visit Website"]],
  firefox: [["Advanced…"], ["Accept the Risk", "and Continue"]],
  chrome: [["Advanced"], ["Proceed to", location.hostname]],
};

function browser() {
  const agent = navigator.userAgent;
  if (/Firefox|FxiOS/.test(agent)) return "firefox";
  return /Chrome|CriOS|EdgiOS/.test(agent) ? "chrome" : "safari";
}

/** A phone's screen with a warning on it, and a ring round what to tap. @param {string[]} lines @param {number} at */
function drawScreen(lines, at) {
  const top = (at ? 122 : 96) - 7 * lines.length;
  const prose = (at ? [62, 72, 82, 92] : [62, 72]).map((y) =>
    h("path.prose", { d: `M14 ${y}h${y % 20 === 2 ? 82 : 60}` }),
  );
  return h(
    "li",
    null,
    h(
      "svg",
      { viewBox: "0 0 110 170", role: "img", "aria-label": `Tap “${lines.join(" ")}”` },
      h("rect.glass", { x: 2, y: 2, width: 106, height: 166, rx: 12 }),
      h("path.sign", { d: "M28 20l15 27h-30z" }),
      h("path.mark", { d: "M28 30v8m0 4.5v.1" }),
      h("path.heading", { d: "M52 29h42M52 41h28" }),
      prose,
      h("rect.target", { x: 7, y: top, width: 96, height: 14 * lines.length + 12, rx: 9 }),
      lines.map((line, row) => drawLine(line.slice(0, 15), top + 17 + 14 * row)),
      h("circle.finger", { cx: 92, cy: top + 14 * lines.length + 18, r: 10 }),
      h("text.step", { x: 92, y: top + 14 * lines.length + 22 }, at + 1),
    ),
  );
}

/** A long one is squeezed to fit its ring. @param {string} line @param {number} y */
function drawLine(line, y) {
  const squeezed = line.length > 12 && { textLength: 86, lengthAdjust: "spacingAndGlyphs" };
  return h("text", { x: 55, y, ...squeezed }, line);
}

/** @param {string} onwards */
function drawGuide(onwards) {
  return [
    h("h1", null, "Make this phone the camera"),
    h("p", null, "Your browser will say that the next page isn't private. Tap these, then allow the camera."),
    h("ol.screens", null, TAPS[browser()].map(drawScreen)),
    h("a.button.primary", { href: onwards }, "Continue"),
    h(
      "p.soft",
      null,
      "The table made its own certificate, so no browser knows it. The pictures go only to the table.",
    ),
  ];
}

function start() {
  const asked = new URLSearchParams(location.hash.slice(1));
  const onwards = new URL("/", location.href);
  onwards.hash = String(new URLSearchParams({ code: asked.get("code") ?? "", page: "camera" }));
  if (isSecureContext) return location.replace(onwards);
  const root = /** @type {Element} */ (document.querySelector("main"));
  const port = asked.get("port") ?? "";
  if (!/^\d{1,5}$/.test(port)) return patch(root, [h("h1", null, "Scan the code on the Dice tray page")]);
  Object.assign(onwards, { protocol: "https:", port });
  patch(root, drawGuide(onwards.href));
}

start();
