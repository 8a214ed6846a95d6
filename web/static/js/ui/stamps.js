/** @type {Map<string, number>} */
const stamps = new Map();

/** Stands for a join code in a picture's address, since addresses get logged. @param {string} code */
export function stampOf(code) {
  if (!stamps.has(code)) stamps.set(code, Date.now());
  return stamps.get(code);
}
