/** How boards name and order the seats. */

/** The name of a seat's table in a position: `p1` for seat 0. @param {number} seat */
export function seatKey(seat) {
  return `p${seat + 1}`;
}

/**
 * Turns a list by seat so that the viewer's entry leads.
 * @template T
 * @param {import("../boards/contract.js").Scene} scene @param {T[]} bySeat
 */
export function viewerFirst({ viewer }, bySeat) {
  const first = viewer ?? 0;
  return [...bySeat.slice(first), ...bySeat.slice(0, first)];
}
