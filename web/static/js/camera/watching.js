// This phone as the tray's camera: starting, giving way to another, and coming back after a pause or a fault.
import { ApiError, api, credentials } from "../api.js";
import { keepAwake } from "../awake.js";
import { redraw, state } from "../state.js";
import { Lens } from "./lens.js";
import { Sender } from "./sender.js";

const CHECK_MS = 1000;
const FROZEN_MS = 3000;
const DARK = 25; // mean grey level
const BUSY = "The camera gives no picture. Close any other app that uses it.";
const TOO_OLD = "This browser can't be the camera. Update it, or use Chrome or Safari.";

export class Watching {
  /** "taken": another camera watches the tray. "refused": it can't start until someone acts. */
  phase = /** @type {"starting" | "watching" | "taken" | "refused" | "ended"} */ ("starting");
  problem = "";
  isDark = false;
  #video;
  /** @type {Lens | null} */
  #lens = null;
  /** @type {Sender | null} */
  #sender = null;
  /** Identifies the attempt to start that is under way. @type {object | null} */
  #attempt = null;
  #isCamera = false;
  #lastRoll = state.view?.last_roll?.id;
  #timer = setInterval(() => this.#check(), CHECK_MS);
  #onVisibility = () => (document.hidden ? this.#pause(true) : this.#check());

  /** @param {HTMLVideoElement} video */
  constructor(video) {
    this.#video = video;
    video.muted = true;
    document.addEventListener("visibilitychange", this.#onVisibility);
    void this.start();
  }

  /** @param {boolean} [takeOver] */
  async start(takeOver = false) {
    if (!this.#video.requestVideoFrameCallback) return this.#halt("refused", TOO_OLD);
    const attempt = (this.#attempt = {});
    this.phase = "starting";
    redraw();
    try {
      const lens = await Lens.open();
      if (attempt !== this.#attempt) return lens.close();
      this.#video.srcObject = (this.#lens = lens).stream;
      // A phone that was the camera only sends again, so that it can't undo a choice made meanwhile.
      if (!this.#isCamera) await api("PUT", "tray/phone", { take_over: takeOver });
      if (attempt === this.#attempt) this.#send();
    } catch (error) {
      if (attempt === this.#attempt) this.#failed(error);
    }
  }

  end() {
    clearInterval(this.#timer);
    document.removeEventListener("visibilitychange", this.#onVisibility);
    this.#pause(false);
    this.#halt("ended", "");
  }

  #send() {
    this.#sender = new Sender(this.#video, (status, message) => this.#refused(status, message));
    this.#video.play().catch(() => {}); // then no frame comes, and `check` starts again
    Object.assign(this, { phase: "watching", problem: "" });
    this.#attempt = null;
    this.#isCamera = true;
    keepAwake(true);
    redraw();
  }

  /** @param {unknown} error */
  #failed(error) {
    this.#release();
    const refusal = Lens.refusal(error);
    if (refusal) return this.#halt("refused", refusal);
    this.problem = error instanceof ApiError ? error.message : BUSY;
    if (error instanceof ApiError) this.#refused(error.status, error.message);
    redraw();
  }

  /** Anything else may pass by itself. @param {number} status @param {string} message */
  #refused(status, message) {
    if (status === 409) this.#halt("taken", message);
    if ([401, 403, 404, 422].includes(status)) this.#halt("refused", message);
  }

  #check() {
    if (!this.#video.isConnected) return this.end(); // this phone has been removed from the table
    if (document.hidden || this.#attempt || !["starting", "watching"].includes(this.phase)) return;
    if (this.#sender && performance.now() - this.#sender.lookedAt < FROZEN_MS)
      return this.#meter(this.#sender.change.brightness);
    this.#release();
    void this.start();
  }

  /** @param {number} brightness */
  #meter(brightness) {
    const { view } = state;
    const roll =
      view?.last_roll?.source === "camera" && view.last_roll.id !== this.#lastRoll && view.last_roll;
    if (this.isDark !== brightness < DARK) redraw();
    this.isDark = brightness < DARK;
    if (["moving", "hand"].includes(view?.devices.tray?.state ?? "")) return;
    this.#lastRoll = view?.last_roll?.id;
    this.#lens?.followLight(brightness);
    if (view?.notices.some(({ id }) => id === "camera-moved") || (roll && !roll.sure)) this.#lens?.unlock();
    else if (roll) this.#lens?.lock(brightness);
  }

  /** @param {boolean} hidden */
  #pause(hidden) {
    if (!this.#isCamera) return; // the question about the camera can hide the page too
    this.#release();
    if (!state.token) return;
    const request = { method: "DELETE", headers: credentials(), body: JSON.stringify({ hidden }) };
    fetch("/api/tray/phone", { ...request, keepalive: true }).catch(() => {});
  }

  /** @param {Watching["phase"]} phase @param {string} problem */
  #halt(phase, problem) {
    this.#release();
    Object.assign(this, { phase, problem });
    if (this.#isCamera) keepAwake(false);
    this.#isCamera = false;
    redraw();
  }

  #release() {
    this.#sender?.stop();
    this.#lens?.close();
    this.#sender = this.#lens = this.#attempt = null;
  }
}
