// Tells how a small picture has changed, so as to choose what to send. The table decides what the change was.

const LEVELS = 10; // of grey, in a block of 2×2 pixels; more than a camera's noise
const MOVING_LEVELS = 24; // more than a shadow changes from one frame to the next
const BLOCKS = 2;
const MOVING_BLOCKS = 20; // a die that only rocks changes fewer
const GAIN = 1.1; // the most that flicker and exposure are allowed for

/** "calm" is a change that dice at rest can make: a shadow, or a camera that trembles. */
/** @typedef {"none" | "calm" | "moving"} Change */

export class ChangeWatcher {
  /** The last picture's mean grey level. */
  brightness = 128;
  #last = new Uint8Array();
  /** The picture at the last change, so that a slow one adds up. */
  #key = new Uint8Array();
  #keyBrightness = 1;

  /** @param {ImageData} picture @returns {Change} */
  see(picture) {
    const [last, blocks, width] = [this.#last, halved(picture), picture.width >> 1];
    this.#last = blocks;
    this.brightness = blocks.reduce((sum, level) => sum + level, 1) / blocks.length;
    const isAnother = blocks.length !== last.length;
    if (!isAnother && !this.#differsFromKey(blocks)) return "none";
    this.#key = blocks;
    this.#keyBrightness = this.brightness;
    return isAnother || hasNews(blocks, last, width) || hasNews(last, blocks, width) ? "moving" : "calm";
  }

  /** @param {Uint8Array} blocks */
  #differsFromKey(blocks) {
    const gain = Math.min(GAIN, Math.max(1 / GAIN, this.brightness / this.#keyBrightness));
    // What is burnt out doesn't follow the gain.
    return holdsFor(BLOCKS, blocks.length, (at) => {
      const [now, before] = [blocks[at], this.#key[at]];
      return Math.abs(now - before) > LEVELS && Math.abs(now - gain * before) > LEVELS;
    });
  }
}

/** Whether `one` shows what `other` has nowhere near. @param {Uint8Array} one @param {Uint8Array} other @param {number} width */
function hasNews(one, other, width) {
  const around = [-width, 0, width].flatMap((row) => [row - 1, row, row + 1]);
  return holdsFor(MOVING_BLOCKS, one.length, (at) => {
    if (Math.abs(one[at] - other[at]) <= MOVING_LEVELS) return false;
    const near = around.map((step) => other[at + step] ?? other[at]);
    return one[at] > Math.max(...near) + MOVING_LEVELS || one[at] < Math.min(...near) - MOVING_LEVELS;
  });
}

/** @param {number} enough @param {number} blocks @param {(at: number) => boolean} test */
function holdsFor(enough, blocks, test) {
  let found = 0;
  for (let at = 0; at < blocks && found < enough; at += 1) if (test(at)) found += 1;
  return found === enough;
}

/** @param {ImageData} picture */
function halved({ data, width, height }) {
  const grey = (/** @type {number} */ at) => 5 * data[at] + 9 * data[at + 1] + 2 * data[at + 2];
  const blocks = new Uint8Array((width >> 1) * (height >> 1));
  for (let y = 0, block = 0; y + 1 < height; y += 2) {
    for (let x = 0; x + 1 < width; x += 2) {
      const [upper, lower] = [4 * (y * width + x), 4 * ((y + 1) * width + x)];
      blocks[block++] = (grey(upper) + grey(upper + 4) + grey(lower) + grey(lower + 4)) >> 6;
    }
  }
  return blocks;
}
