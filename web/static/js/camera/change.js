// Tells whether a small picture has changed. It need only be keen: the table decides what the change was.

const LEVELS = 10; // of grey, in a block of 2×2 pixels; more than a camera's noise
const BLOCKS = 2;
const GAIN = 1.1; // the most that flicker and exposure are allowed for

export class ChangeWatcher {
  /** The last picture's mean grey level. */
  brightness = 128;
  /** The picture at the last change, so that a slow one adds up. */
  #key = new Uint8Array();
  #keyBrightness = 1;

  /** @param {ImageData} picture */
  hasChanged(picture) {
    const blocks = halved(picture);
    this.brightness = blocks.reduce((sum, level) => sum + level, 1) / blocks.length;
    const gain = Math.min(GAIN, Math.max(1 / GAIN, this.brightness / this.#keyBrightness));
    let changed = blocks.length === this.#key.length ? 0 : BLOCKS;
    for (let at = 0; at < blocks.length && changed < BLOCKS; at += 1) {
      const before = this.#key[at];
      // What is burnt out doesn't follow the gain.
      if (Math.abs(blocks[at] - before) > LEVELS && Math.abs(blocks[at] - gain * before) > LEVELS)
        changed += 1;
    }
    if (changed < BLOCKS) return false;
    this.#key = blocks;
    this.#keyBrightness = this.brightness;
    return true;
  }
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
