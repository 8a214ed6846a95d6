// Decides which of the camera's frames are sent. Times are in milliseconds, and are always given to it.

const TAIL_MS = 600; // after the last change, in which the table sees the dice keep still
const MAX_IN_FLIGHT = 4; // with a detailed picture and the table's stream, a browser's six connections
const DETAILS_AT_REST = 2; // the table reads dice twice
const STILL_BYTES_A_MS = 8;
const BEAT_MS = [500, 1500];

/** @typedef {{part: "small" | "detail", taken: number, after?: number, still?: number}} Stamp */

export class Pacing {
  #inFlight = { small: 0, detail: 0 };
  #changedAt = -Infinity;
  #detailsDue = 0;
  #isDetailWanted = false;
  #hasUnsentChange = false;
  #beatMs = BEAT_MS[0];
  /** When the last picture that was sent was taken. @type {number | undefined} */
  #sent;
  /** Until when the scene stayed as in that picture. @type {number | undefined} */
  #still;

  /**
   * What to send of a frame. One that the network has no room for is dropped.
   * @param {number} time when it was taken @param {boolean} hasChanged @returns {Stamp[]}
   */
  next(time, hasChanged) {
    if (hasChanged) {
      this.#changedAt = time;
      this.#detailsDue = DETAILS_AT_REST;
      this.#hasUnsentChange = true;
    }
    const isLively = time - this.#changedAt < TAIL_MS;
    const isAtRest = !hasChanged && this.#detailsDue > (isLively ? 0 : DETAILS_AT_REST - 1);
    const withDetail = (isAtRest || this.#isDetailWanted) && !this.#inFlight.detail;
    const isDue = isLively || withDetail || this.#hasUnsentChange || time - (this.#sent ?? 0) >= this.#beatMs;
    if (!isDue || this.#inFlight.small >= MAX_IN_FLIGHT) {
      if (!this.#hasUnsentChange) this.#still = time;
      return [];
    }
    if (withDetail && !hasChanged) this.#detailsDue -= 1;
    const stamps = withDetail ? [this.#stamp("detail", time - 1)] : [];
    stamps.push({ ...this.#stamp("small", time), still: this.#still });
    this.#hasUnsentChange = false;
    this.#still = undefined;
    return stamps;
  }

  /** A picture was answered, or lost. @param {Stamp} stamp @param {number} bytes @param {boolean} wantsDetail */
  done({ part }, bytes, wantsDetail) {
    this.#inFlight[part] -= 1;
    this.#isDetailWanted = wantsDetail && part === "small" && !this.#inFlight.detail;
    if (part === "small") this.#beatMs = Math.min(BEAT_MS[1], Math.max(BEAT_MS[0], bytes / STILL_BYTES_A_MS));
  }

  /** @param {Stamp["part"]} part @param {number} taken @returns {Stamp} */
  #stamp(part, taken) {
    const after = this.#sent;
    this.#sent = taken;
    this.#inFlight[part] += 1;
    return { part, taken, after };
  }
}
