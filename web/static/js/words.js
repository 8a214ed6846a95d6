/** "3", "3 and 5", "1, 3 and 5". @param {(string | number)[]} items */
export function listed(items) {
  return items.length > 1 ? `${items.slice(0, -1).join(", ")} and ${items.at(-1)}` : items.join("");
}

/** @param {number} count @param {string} one @param {string} [many] */
export function counted(count, one, many = `${one}s`) {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

/** With a real minus sign, which screen readers say. @param {number} value */
export function numeral(value) {
  return String(value).replace("-", "−");
}

/** @param {number} change */
export function signed(change) {
  return change > 0 ? `+${change}` : numeral(change);
}

/** @param {string} text */
export function capital(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** A time today, or a date. @param {number} seconds since 1970 */
export function when(seconds) {
  const date = new Date(seconds * 1000);
  const now = new Date();
  if (date.toDateString() === now.toDateString()) return date.toLocaleTimeString([], { timeStyle: "short" });
  const year = date.getFullYear() === now.getFullYear() ? undefined : "numeric";
  return date.toLocaleDateString([], { day: "numeric", month: "short", year });
}

/** In letters, so that columns can be wide enough not to break it. @param {{label: string}[]} things */
export function longestWord(things) {
  return Math.max(0, ...things.flatMap(({ label }) => label.split(/[\s-]/).map((word) => word.length)));
}
