// The tray page's card for choosing the camera and turning its picture.
import { api, attempt } from "../api.js";
import { h } from "../dom.js";
import { redraw } from "../state.js";
import { button, card } from "../ui/controls.js";
import { Fetched } from "../ui/fetched.js";
import { chips } from "../ui/fields.js";
import { askFor } from "../ui/form.js";
import { confirmed, openSheet } from "../ui/sheets.js";
import { drawCameraInvitation } from "./camera-invitation.js";

const TURNS = [0, 90, 180, 270].map((value) => ({ value, label: value ? `${value}°` : "None" }));

/** @type {Fetched<CameraChoiceView>} */
export const cameraChoice = new Fetched();

/** @param {View} view @param {boolean} hasSetup which a change undoes @param {() => void} changed */
export function drawCameraChoice(view, hasSetup, changed) {
  /** @param {object} choice */
  async function choose(choice) {
    const warning = h("p", null, "The tray's set-up fits the present picture, so it will be forgotten.");
    if (hasSetup && !(await confirmed("Change the picture?", warning, "Change it"))) return redraw();
    const answer = await attempt(() => api("PUT", "tray/camera", choice));
    if (answer) {
      cameraChoice.answer = answer;
      changed();
    }
    redraw();
    return answer;
  }
  const form = {
    id: "camera",
    set: (/** @type {string} */ name, /** @type {Value} */ value) => void choose({ [name]: value }),
  };
  /** @param {string} name @param {string} legend @param {{value: Value, label: string}[]} choices @param {Value} value */
  const field = (name, legend, choices, value) =>
    h(
      "fieldset.field",
      { "data-field": name },
      h("legend", null, legend),
      chips(view, form, name, choices, value),
    );

  const isMissing = view.devices.camera?.state === "missing"; // the page then shows a phone's code already
  return card(
    "Camera",
    cameraChoice.draw("tray/camera", ({ source, rotate, cameras, takes_stream: takesStream }) => [
      cameras.length > 1 &&
        field(
          "source",
          "Watch through",
          cameras.map((it) => ({ value: it.source, label: it.name })),
          source,
        ),
      !isMissing && field("rotate", "Turn the picture clockwise", TURNS, rotate),
      takesStream &&
        h(
          "div.buttons",
          null,
          !isMissing && button("Use a phone…", showInvitation, { icon: "phone" }),
          button("Use a stream…", () => askForStream(choose), { icon: "camera" }),
        ),
    ]),
  );
}

function showInvitation() {
  openSheet("Use a phone as the camera", drawCameraInvitation);
}

/** @param {(choice: object) => Promise<unknown>} choose */
function askForStream(choose) {
  const label = "The MJPEG or RTSP address that the camera or its app shows";
  askFor("A stream as the camera", [{ kind: "text", name: "source", label, limit: 500 }], "Use it", choose);
}
