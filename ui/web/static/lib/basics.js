/** Small helpers for words and numbers. */

/** @param {string} text */
export function capitalized(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {number[]} numbers */
export function sum(numbers = []) {
  return numbers.reduce((total, each) => total + each, 0);
}

/** 0, 1, ... up to the count. @param {number} count */
export function range(count) {
  return Array.from({ length: count }, (_, index) => index);
}
