// The code that makes a phone the tray's camera.
import { address } from "../address.js";
import { h } from "../dom.js";
import { Fetched } from "../ui/fetched.js";
import { stampOf } from "../ui/stamps.js";

/** @type {Fetched<CameraInvitation>} */
export const invitation = new Fetched();

export function drawCameraInvitation() {
  return invitation.draw("tray/invitation", ({ url }) =>
    h(
      "div.camera-invitation",
      null,
      h("img.qr", {
        key: url,
        src: `/api/tray/invitation.svg?at=${stampOf(url)}`,
        alt: "The QR code that makes a phone the camera",
      }),
      h("p", null, "Scan this with a spare phone, and stand it over the tray. It needs no app."),
      h(
        "a.button.quiet",
        { href: isSecureContext ? address("camera") : `/camera${new URL(url).hash}` },
        "Use this device",
      ),
    ),
  );
}
