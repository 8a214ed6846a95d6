// The phone's back camera, with its exposure and focus held where the browser allows it.

const DARKER_STOPS = -0.7; // a camera brightens dark felt, which burns out the dice
const LIGHT_CHANGE = 1.5;

/** @type {Record<string, string>} */
const REFUSALS = {
  NotAllowedError: "This page may not use the camera. Allow it in the browser's settings for this site.",
  NotFoundError: "This device has no camera. Scan the code with a phone.",
};

export class Lens {
  stream;
  #track;
  /** What the camera can do beyond the standard's core; iOS tells little. @type {any} */
  #can;
  /** The picture's brightness when it was locked, or 0. */
  #lockedAt = 0;

  static async open() {
    const size = { width: 1920, height: 1080, resizeMode: "none" }; // so that no part of the view is cut off
    // eslint-disable-next-line no-restricted-syntax -- only a secure page comes here
    const devices = navigator.mediaDevices;
    return new Lens(
      await devices.getUserMedia({ video: { facingMode: "environment", frameRate: 30, ...size } }),
    );
  }

  /** Why trying again wouldn't open it, if so. @param {unknown} error */
  static refusal(error) {
    return error instanceof DOMException ? REFUSALS[error.name] : undefined;
  }

  /** @param {MediaStream} stream */
  constructor(stream) {
    this.stream = stream;
    [this.#track] = stream.getVideoTracks();
    this.#can = this.#track.getCapabilities?.() ?? {};
    const range = this.#can.exposureCompensation;
    if (range?.min < 0) this.#apply({ exposureCompensation: Math.max(range.min, DARKER_STOPS) });
  }

  close() {
    this.#track.stop();
  }

  /** Keep the settings that have just given a sure reading, so that no hand changes them. @param {number} brightness */
  lock(brightness) {
    if (this.#lockedAt) return;
    this.#lockedAt = brightness;
    const { exposureTime, iso, focusDistance } = /** @type {any} */ (this.#track.getSettings());
    if (exposureTime && iso) this.#setMode("exposureMode", "manual", { exposureTime, iso });
    if (focusDistance) this.#setMode("focusMode", "manual", { focusDistance });
  }

  unlock() {
    if (!this.#lockedAt) return;
    this.#lockedAt = 0;
    this.#setMode("exposureMode", "continuous");
    this.#setMode("focusMode", "continuous");
  }

  /** @param {number} brightness */
  followLight(brightness) {
    if (Math.max(brightness / this.#lockedAt, this.#lockedAt / brightness) > LIGHT_CHANGE) this.unlock();
  }

  /** @param {string} name @param {string} mode @param {object} [values] */
  #setMode(name, mode, values) {
    if (this.#can[name]?.includes(mode)) this.#apply({ [name]: mode, ...values });
  }

  /** A camera that won't is left as it is. @param {object} wish */
  #apply(wish) {
    this.#track.applyConstraints({ advanced: [wish] }).catch(() => {});
  }
}
