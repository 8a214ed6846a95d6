// Pointing at a die or a piece, in the tray's picture or in a photo.
import { h } from "../dom.js";
import { redraw } from "../state.js";

/** A photo that waits for the thing in it to be tapped. @type {{file: File, url: string} | null} */
export let photo = null;

/** @param {File | null} file */
export function hold(file) {
  if (photo) URL.revokeObjectURL(photo.url);
  photo = file && { file, url: URL.createObjectURL(file) };
  redraw();
}

/**
 * Lies over a picture. A key press has no place, so it means the middle.
 * @param {string} thing @param {(at: number[]) => unknown} ontap is given shares of the picture
 */
export function drawPad(thing, ontap) {
  const onclick = (/** @type {MouseEvent} */ { currentTarget, clientX, clientY, detail }) => {
    const box = /** @type {Element} */ (currentTarget).getBoundingClientRect();
    const shares = detail ? [(clientX - box.left) / box.width, (clientY - box.top) / box.height] : [0.5, 0.5];
    ontap(shares.map((share) => Math.min(1, Math.max(0, share))));
  };
  const label = `Teach the ${thing} in the middle of the picture`;
  return h("button.tapping-pad", { type: "button", "aria-label": label, onclick });
}

/** @param {Child} pad */
export function drawPhoto(pad) {
  return photo && h("div.live-view", null, h("img", { src: photo.url, alt: "Your photo" }), pad);
}

/** A place as a photo's address gives it. @param {number[]} at */
export function placed([x, y]) {
  return { x: x.toFixed(4), y: y.toFixed(4) };
}
