// Takes a video's frames, and posts those that the table needs.
import { abortAfter, credentials } from "../api.js";
import { ChangeWatcher } from "./change.js";
import { Pacing } from "./pacing.js";

const SIDES = { small: 320, detail: 1600 }; // pixels along the longer side
const QUALITY = { usual: 0.8, hurried: 0.6 };
const SLOW_MS = 300; // after a detailed picture that took longer, the next is hurried
const EVERY_MS = 55; // every other frame of 30 a second
const TIMEOUT_MS = 3000;
const WARM_MS = 10_000;

export class Sender {
  change = new ChangeWatcher();
  /** By `performance.now()`. */
  lookedAt = performance.now();
  #pacing = new Pacing();
  #canvases = { small: canvas(), detail: canvas() };
  #video;
  #onRefusal;
  #callback = 0;
  #takenAt = -Infinity;
  #warmedAt = -Infinity;
  #isSlow = false;
  #isStopped = false;

  /** @param {HTMLVideoElement} video @param {(status: number, message: string) => void} onRefusal */
  constructor(video, onRefusal) {
    this.#video = video;
    this.#onRefusal = onRefusal;
    this.#awaitFrame();
  }

  stop() {
    this.#isStopped = true;
    this.#video.cancelVideoFrameCallback(this.#callback);
  }

  #awaitFrame() {
    this.#callback = this.#video.requestVideoFrameCallback((now, { captureTime }) => {
      this.#awaitFrame();
      const time = Math.round(performance.timeOrigin + (captureTime || now));
      if (time - this.#takenAt >= EVERY_MS && this.#video.videoWidth) this.#look(time);
    });
  }

  /** @param {number} time */
  #look(time) {
    this.lookedAt = performance.now();
    this.#takenAt = time;
    const small = this.#draw("small");
    const change = this.change.see(small.getImageData(0, 0, small.canvas.width, small.canvas.height));
    const stamps = this.#pacing.next(time, change);
    if (stamps.some(({ part }) => part === "detail")) this.#draw("detail");
    for (const stamp of stamps) void this.#post(stamp);
    if (!stamps.length && time - this.#warmedAt > WARM_MS) this.#warmUp(time);
  }

  /** @param {"small" | "detail"} part */
  #draw(part) {
    const [context, { videoWidth, videoHeight }] = [this.#canvases[part], this.#video];
    const scale = Math.min(1, SIDES[part] / Math.max(videoWidth, videoHeight));
    const [width, height] = [videoWidth, videoHeight].map((side) => 2 * Math.round((side * scale) / 2));
    if (context.canvas.width !== width || context.canvas.height !== height)
      Object.assign(context.canvas, { width, height });
    context.imageSmoothingQuality = part === "small" ? "medium" : "low";
    context.drawImage(this.#video, 0, 0, width, height);
    return context;
  }

  /** @param {import("./pacing.js").Stamp} stamp */
  async #post(stamp) {
    const quality = stamp.part === "detail" && this.#isSlow ? QUALITY.hurried : QUALITY.usual;
    const body = asJpeg(this.#canvases[stamp.part].canvas, quality);
    const sentAt = performance.now();
    const query = Object.entries(stamp).flatMap(([name, value]) => (value ? [`${name}=${value}`] : []));
    let wantsDetail = false;
    try {
      const response = await fetch(`/api/tray/frames?${query.join("&")}`, {
        method: "POST",
        headers: { ...credentials(), "Content-Type": "image/jpeg" },
        body,
        signal: abortAfter(TIMEOUT_MS),
      });
      const answer = await response.json();
      wantsDetail = Boolean(answer.wants_detail);
      if (!response.ok && !this.#isStopped) this.#onRefusal(response.status, answer.error);
    } catch {
      // A lost picture isn't sent again, and the page says when the table is out of reach.
    }
    if (stamp.part === "detail") this.#isSlow = performance.now() - sentAt > SLOW_MS;
    this.#pacing.done(stamp, body.length, wantsDetail);
  }

  /** Keeps several connections open, since a throw is over before new ones have shaken hands. @param {number} time */
  #warmUp(time) {
    this.#warmedAt = time;
    for (const line of [1, 2, 3, 4])
      fetch(`/api/health?line=${line}`, { signal: abortAfter(TIMEOUT_MS) })
        .then((response) => response.text())
        .catch(() => {});
  }
}

function canvas() {
  const options = { alpha: false, willReadFrequently: true };
  return /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d", options));
}

/** Not `toBlob`, which Chrome puts off until the page is idle. @param {HTMLCanvasElement} picture @param {number} quality */
function asJpeg(picture, quality) {
  const text = atob(picture.toDataURL("image/jpeg", quality).split(",")[1]);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at += 1) bytes[at] = text.charCodeAt(at);
  return bytes;
}
