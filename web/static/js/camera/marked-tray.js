// The marked tray's outline over the camera phone's own picture, by which a moved phone is put back.
import { drawOutline } from "../tray/marking.js";
import { Fetched } from "../ui/fetched.js";

/** @typedef {import("../tray/marking.js").Area} Area */

/** @type {Fetched<{area: Area | null}>} */
const setup = new Fetched();
/** @type {Fetched<CameraChoiceView>} */
const choice = new Fetched();

export function refreshMarkedTray() {
  setup.refresh();
  choice.refresh();
}

export function drawMarkedTray() {
  // These only fetch: nothing is shown over the picture meanwhile.
  setup.draw("tray/setup", () => null);
  choice.draw("tray/camera", () => null);
  const area = setup.answer?.area;
  return area && choice.answer && drawOutline(turnedBack(area, choice.answer.rotate));
}

/** The area was marked in a picture that the table had turned clockwise.
 * @param {Area} area @param {number} degrees @returns {Area} */
export function turnedBack(area, degrees) {
  const [x, y, width, height] = area;
  return degrees > 0 ? turnedBack([y, 1 - x - width, height, width], degrees - 90) : area;
}
