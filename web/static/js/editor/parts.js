// What the editor's forms are made of.

export const LARGEST = 1_000_000;

/**
 * `show` gives a form's values from a file's keys, and `keep` the keys from the values, where they differ.
 * @typedef {Record<string, any>} Keys
 * @typedef {object} Section
 * @property {string} key @property {string} title @property {string} thing @property {Field[]} fields
 * @property {boolean} [single] a file has one at most, as a table and not a list
 * @property {(keys: Keys) => string} [about]
 * @property {(keys: Keys) => Args} [show]
 * @property {(keys: Keys, others: Keys[]) => Keys[]} [needs] further things that it names, and the file lacks
 * @property {(keys: Keys, file: Keys) => Keys} [needsInFile] the file's other keys, with what it names and they lack
 * @property {(values: Args, was: Keys) => Keys | undefined | Promise<Keys | undefined>} [keep]
 */

/** @param {string} name @param {string} label @param {Partial<TextField>} [more] @returns {Field} */
export function text(name, label, more = {}) {
  return /** @type {Field} */ ({ kind: "text", name, label, default: "", limit: 200, ...more });
}

/** @param {string} name @param {string} label @param {number} min @param {number} max @param {number} usual @returns {NumberField} */
export function number(name, label, min, max, usual) {
  return { kind: "number", name, label, min, max, default: usual };
}

/** @param {string} name @param {string} label @param {[Value, string][]} choices @returns {ChoicesField} */
export function oneOf(name, label, choices) {
  const listed = choices.map(([value, words]) => ({ value, label: words }));
  return { kind: "choices", name, label, choices: listed, default: choices[0][0] };
}

/** @param {string} name @param {string} label */
export function yesNo(name, label) {
  return oneOf(name, label, [
    [false, "No"],
    [true, "Yes"],
  ]);
}

/** @param {...unknown} parts */
export function joined(...parts) {
  return parts.flat().filter(Boolean).join(" · ");
}

/** @param {string | string[]} [list] */
export function asLines(list = []) {
  return [list].flat().join("\n");
}

/** @param {Value} [typed] */
export function asList(typed = "") {
  const lines = String(typed).split("\n").filter(Boolean);
  return lines.length > 1 ? lines : lines[0];
}

export const NAME = text("name", "Name", { default: null, limit: 80 });
