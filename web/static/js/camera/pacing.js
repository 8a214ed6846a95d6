// Decides which of the camera's frames are sent. Times are in milliseconds, and are always given to it.

const TAIL_MS = 600; // after the last change, in which the table sees the dice keep still
const MAX_IN_FLIGHT = 4; // small pictures; a browser has only six connections
const DETAILS_AT_REST = 2; // the table reads dice twice
const DETAIL_MS = 110; // between detailed pictures of a scene that keeps changing
const STILL_BYTES_A_MS = 8;
const BEAT_MS = [500, 1500];

/** @typedef {{part: "small" | "detail", taken: number, after?: number, still?: number}} Stamp */

export class Pacing {
  #inFlight = { small: 0, detail: 0 };
  #changedAt = -Infinity;
  #detailAt = -Infinity;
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
   * @param {number} time when it was taken @param {import("./change.js").Change} change @returns {Stamp[]}
   */
  next(time, change) {
    if (change !== "none") {
      this.#changedAt = time;
      this.#hasUnsentChange = true;
      this.#detailsDue = DETAILS_AT_REST;
    }
    const withDetail = this.#isDetailDue(time, change);
    const isLively = time - this.#changedAt < TAIL_MS;
    const isDue = isLively || withDetail || this.#hasUnsentChange || time - (this.#sent ?? 0) >= this.#beatMs;
    if (!isDue || this.#inFlight.small >= MAX_IN_FLIGHT) {
      if (!this.#hasUnsentChange) this.#still = time;
      return [];
    }
    if (withDetail) {
      this.#detailsDue -= 1;
      this.#detailAt = time;
    }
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

  /** @param {number} time @param {import("./change.js").Change} change */
  #isDetailDue(time, change) {
    // One that left just before the dice stopped must not keep back the one that shows them.
    if (this.#inFlight.detail >= (this.#changedAt > this.#detailAt ? 2 : 1)) return false;
    if (change === "none") return this.#isDetailWanted || this.#detailsDue > 0;
    return (this.#isDetailWanted || change === "calm") && time - this.#detailAt >= DETAIL_MS;
  }

  /** @param {Stamp["part"]} part @param {number} taken @returns {Stamp} */
  #stamp(part, taken) {
    const after = this.#sent;
    this.#sent = taken;
    this.#inFlight[part] += 1;
    return { part, taken, after };
  }
}
