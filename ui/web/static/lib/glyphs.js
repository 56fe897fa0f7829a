/** Rows of icons, such as a cost or an effect. */

import { at, canvas, scaled } from "./art.js";
import { sum } from "./basics.js";

/** @import {Child} from "./dom.js" */
/** @typedef {[drawing: Child, width: number]} Glyph The drawing is around the origin. */

/** @param {Glyph[]} glyphs */
export function widthOf(glyphs) {
  return sum(glyphs.map(([, width]) => width));
}

/**
 * Sets glyphs side by side, and shrinks them if they need more than the room.
 * @param {Glyph[]} glyphs @param {number} room
 * @param {"middle" | "start"} [anchor] The part of the row that lies at the origin.
 */
export function inLine(glyphs, room, anchor = "middle") {
  const total = widthOf(glyphs);
  let x = anchor === "middle" ? -total / 2 : 0;
  const placed = glyphs.map(([drawing, width]) => {
    x += width;
    return at(x - width / 2, 0, drawing);
  });
  return scaled(Math.min(1, room / (total || 1)), placed);
}

/** Glyphs in an `<svg>` of their own. @param {Glyph[]} glyphs @param {number} height @param {number} [margin] At each end. */
export function strip(glyphs, height, margin = 2) {
  const width = widthOf(glyphs) + 2 * margin;
  return canvas(width, height, at(width / 2, height / 2, inLine(glyphs, width)));
}
