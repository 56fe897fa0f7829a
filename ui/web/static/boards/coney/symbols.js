/** Coney's icons. Each is about 20 units wide and high, around the origin. */

import { at, box, disc, group, INK, label, oval, PAPER, path, pen, scaled, stroke } from "../../lib/art.js";
import { range } from "../../lib/basics.js";
import { svg } from "../../lib/dom.js";

/** @import {Child} from "../../lib/dom.js" */

/** A coat has letters as well as a colour. @type {Record<string, {fur: string, ink: string, letters: string}>} */
export const COATS = {
  white: { fur: "#ffffff", ink: INK, letters: "W" },
  black: { fur: "#33323a", ink: "#fff", letters: "Bk" },
  brown: { fur: "#8a5631", ink: "#fff", letters: "Br" },
  grey: { fur: "#aab0b8", ink: INK, letters: "G" },
  orange: { fur: "#f39a3d", ink: INK, letters: "O" },
  other: { fur: "#b79ad8", ink: INK, letters: "X" },
  red: { fur: "#c4492c", ink: "#fff", letters: "R" },
  wild: { fur: "#d9c79a", ink: INK, letters: "" },
};
export const SEX_COLOURS = { m: "#2a6db5", f: "#c93f7c", "": "#5d7a3a" };
export const CARD_BACK = "#3f7a5a";

/** @type {Record<string, () => SVGElement>} */
const GOODS = {
  H: () =>
    group(
      path("M-8-8-4-6-3-10 0-7 3-10 4-6 8-8 3 1 7 9H-7L-3 1z", "#f3cd4a", pen(1, "#7d5c0c")),
      stroke("M-3-5-1 0M3-5 1 0M-2 8-1 3M2 8 1 3", "#a9811a", 0.8),
      stroke("M-4 1h8", "#7a4a21", 2.4),
    ),
  C: () =>
    group(
      stroke("M3-3 3-9M3-3 8-8M3-3 9-3", "#3c8a3f", 2.6),
      path("M-9 9Q-6-1-1-5q3-1 5 1t1 5Q1 6-9 9z", "#f0782a", pen(1, "#8c3d0c")),
      stroke("M-3-1-1 1M-1 5-3 3", "#8c3d0c", 0.9),
    ),
  P: () =>
    svg(
      "g",
      { transform: "rotate(35)" },
      path("M-5-6V6a5 3 0 0 0 10 0V-6z", "#6f9440", pen(1, "#33451a")),
      oval(0, -6, 5, 3, "#b9d383", pen(1, "#33451a")),
      stroke("M-2.2 0V5", "#b9d383", 1.4),
    ),
  A: () => group(disc(0, 0, 8.5, "#fff", pen(1.2)), label("?", 0, 0.5, 13, { "font-weight": 800 })),
  D: () => group(smallCard(CARD_BACK), scaled(0.55, head("#dcebd3", "none"))),
  M: () => group(at(2.5, -1, smallCard(CARD_BACK)), at(-2, 1, smallCard("#fff"), label("?", 0, 0.5, 12))),
};

/** @param {string} letter H, C, P, or A, D, M as in the deck's file. */
export function good(letter) {
  return GOODS[letter.toUpperCase()]();
}

/** @param {string} fill */
function smallCard(fill) {
  return box(13, 18, fill, { x: -6.5, y: -9, rx: 2, ...pen(1) });
}

/** A rabbit's head, from the front. @param {string} fur @param {string} [outline] */
export function head(fur, outline = INK) {
  const shape = "M-4.5-1C-9-8-6-12-4-11S-1-6-1-2H1C1-6 2-10 4-11S9-8 4.5-1C10 4 6 10 0 10S-10 4-4.5-1z";
  const eye = outline === "none" ? CARD_BACK : INK;
  return group(path(shape, fur, pen(1.1, outline)), disc(-2.6, 3.5, 1, eye), disc(2.6, 3.5, 1, eye));
}

/** @param {string} colour */
export function coat(colour) {
  const { fur, ink, letters } = COATS[colour];
  const size = letters.length > 1 ? 10.5 : 12;
  return group(disc(0, 0, 9, fur, pen(1)), label(letters, 0, 0.5, size, { fill: ink, "font-weight": 700 }));
}

/** All colours at once. */
export function rainbow() {
  const wedges = ["white", "orange", "brown", "black", "grey"].map((colour, index) =>
    path("M0 0V-9A9 9 0 0 1 8.56-2.78z", COATS[colour].fur, { transform: `rotate(${72 * index})` }),
  );
  return group(wedges, disc(0, 0, 9, "none", pen(1)));
}

/** @param {"m" | "f"} which */
export function sex(which) {
  const line = pen(2.2, SEX_COLOURS[which]);
  return which === "m"
    ? group(disc(-2, 2.5, 4.8, "none", line), path("M1.5-1 7-6.5M2-7H7.5V-1.5", "none", line))
    : group(disc(0, -3.5, 4.8, "none", line), path("M0 1.5V9M-3.5 5.5h7", "none", line));
}

/** @param {number | string} value @param {string} [fill] */
export function points(value, fill = "#7a4a21") {
  const shield = path("M-8-8.5H8V2Q8 7 0 10-8 7-8 2z", fill, pen(1, PAPER));
  return group(
    shield,
    label(value, 0, 0, `${value}`.length > 1 ? 10.5 : 13.5, { fill: "#fff", "font-weight": 700 }),
  );
}

/** A no-entry sign, which goes before what is forbidden. */
export function ban() {
  return group(disc(0, 0, 6, "#fff", pen(2, "#c22f1e")), stroke("M-4 4 4-4", "#c22f1e", 2));
}

/** @type {Record<string, () => SVGElement>} */
const TIMES = {
  now: () => path("M3-10-6 2H-1L-3 10 6-2H1z", "#ffcf2e", pen(1.1)),
  growth: () =>
    group(
      path("M0 1C0-6 4-9 9-8 9-2 6 1 0 1zM0 3C0-3-4-5-9-4-9 1-5 3 0 3z", "#59ad4c", pen(1, "#1f4d1c")),
      stroke("M0 9V1M-4 9h8", "#1f4d1c", 1.6),
    ),
  end: () =>
    group(
      path("M-6-8H8V3H-6z", "#fff", pen(1)),
      path("M-6-8h4.7v5.5H-6zM3.3-8H8v5.5H3.3zM-1.3-2.5h4.6V3h-4.6z", INK),
      stroke("M-6-9V9", INK, 1.6),
    ),
};

/** When an ability works. @param {string} when */
export function time(when) {
  return TIMES[when]();
}

/** @type {Record<string, () => Child>} */
const LOGOS = {
  lone: () => [
    path("M0-10 10.5 8H-10.5z", "#2d7a78", pen(1, PAPER)),
    label("L", 0, 2.5, 10, { fill: "#fff", "font-weight": 800 }),
  ],
  norah: () => [
    disc(0, 0, 9.5, "#6b4aa0", pen(1, PAPER)),
    label("N", 0, 0.5, 11, { fill: "#fff", "font-weight": 800 }),
  ],
  barn: () => [
    path("M-9 9V-2L-6-7 0-10 6-7 9-2V9z", "#b83227", pen(1, PAPER)),
    label("B", 0, 1.5, 11, { fill: "#fff", "font-weight": 800 }),
  ],
};

/** @param {string} store */
export function logo(store) {
  return group(LOGOS[store]());
}

/** The cells of a small farm, row by row: `x` is looked at, and `o` is the card itself. @type {Record<string, string>} */
const MAPS = {
  adj: ".x.xox.x.",
  diag: "x.x.o.x.x",
  around: "xxxxoxxxx",
  row: "...xox...",
  col: ".x..o..x.",
  line: "oxxx..x..",
  farm: "xxxxxxxxx",
  centre: "....o....",
  edge: ".o.o.o.o.",
  corner: "o.o...o.o",
};

/** Where an ability looks, or where its card must lie. @param {string} name */
export function map(name) {
  /** @param {string} kind @param {string} shape It starts at the cell's left edge. */
  const cells = (kind, shape) =>
    range(9)
      .filter((cell) => MAPS[name][cell] === kind)
      .map((cell) => `M${6.6 * (cell % 3) - 9.4} ${6.6 * Math.floor(cell / 3) - 6.6}${shape}`)
      .join("");
  const [square, circle] = ["v-2.8h5.6v5.6h-5.6z", "a2.8 2.8 0 0 0 5.6 0a2.8 2.8 0 0 0-5.6 0"];
  return group(
    path(cells(".", square), "#0002"),
    path(cells("x", square), INK),
    path(cells("o", circle), "#fff", pen(1.2, "#c22f1e")),
  );
}

/** A crate on a card. @param {number} room 0 if it has no limit. */
export function crate(room) {
  return group(
    path("M-10-7H10L8 8H-8z", "#e2bb80", pen(1.1, "#6b4420")),
    label(room || "∞", 0, 0.5, 11.5, { "font-weight": 700 }),
  );
}

export function sack() {
  return group(
    path("M-3-4-6-9H6L3-4C11 2 10 9 5 9H-5C-10 9-11 2-3-4z", "#e2cda0", pen(1.1, "#6b4420")),
    stroke("M-4-4h8", "#6b4420", 2),
  );
}

export function hutch() {
  return group(
    path("M-7-2H7V6H-7zM-6 6v3M6 6v3", "#d9a866", pen(1.1, "#5c3a1a")),
    path("M-10-2 0-9 10-2z", "#b5482f", pen(1.1, "#5c3a1a")),
    path("M-2.5 6V3a2.5 2.5 0 0 1 5 0V6z", "#4a2f17"),
  );
}

export function exchange() {
  return stroke("M-6-3.5H6L2.5-7M6 3.5H-6L-2.5 7", "#6a655a", 1.8);
}

export function arrow() {
  return stroke("M-5 0H5M1-4 5 0 1 4", INK, 1.8);
}
