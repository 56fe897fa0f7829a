/** The icons, each about 26 units wide around the origin. Every one differs in shape, not only in colour. */

import {
  at,
  box,
  disc,
  group,
  INK,
  label,
  oval,
  PAPER,
  path,
  SEAT_COLOURS,
  scaled,
  stroke,
} from "../../lib/art.js";
import { range } from "../../lib/basics.js";

/** @import {Child} from "../../lib/dom.js" */

export const COLOURS = ["coral", "black", "white"];
export const VERMILION = "#c23b26";
export const SLATE = "#46566b";
export const WOOD = "#8a623d";
export const EDGE = { stroke: INK, "stroke-width": 1.1 };

/** The body of a die or tile, and what is printed on it. `wood` is a placed die, whose colour no longer counts. @type {Record<string, [string, string]>} */
export const PAINTS = {
  coral: ["#f58a6e", "#3d130a"],
  black: ["#2c2c35", "#fff"],
  white: ["#fff", INK],
  wood: ["#d9bb8a", "#3f2a12"],
};

/** @type {Record<string, [body: string, hat: string]>} */
const FIGURES = {
  courtier: ["M-3-2H3L12 5 10 12H-10L-12 5z", "M-4-8-3-15Q3-18 4-13V-8z"],
  gardener: ["M-4-2H4Q9 2 8 12H-8Q-9 2-4-2z", "M0-15 12-7Q0-8.5-12-7z"],
  warrior: [
    "M-10-1H10L11 5H7L9 12H-9L-7 5H-11z",
    "M-8-3Q-7-11 0-11T8-3L4-4V-7H-4V-4zM0-10Q-7-11-6-17-4-13 0-13T6-17Q7-11 0-10z",
  ],
};

/** @param {string} kind @param {string} colour @param {string} rim */
function silhouette(kind, colour, rim) {
  const [body, hat] = FIGURES[kind];
  return [
    path(body + hat, rim, { stroke: rim, "stroke-width": 2 }),
    path(body, colour),
    disc(0, -5, 4, "#fbe8cd", { stroke: colour, "stroke-width": 0.9 }),
    path(hat, colour),
  ];
}

/** A seat's courtier, gardener or warrior, with the seat's number. @param {string} kind @param {number} seat */
export function figure(kind, seat) {
  const number = label(seat + 1, 0, 5.5, 10.5, { fill: "#fff", "font-weight": 700 });
  return group(silhouette(kind, SEAT_COLOURS[seat], PAPER), number);
}

/** A figure that has not left its owner, and so needs no number. @param {string} kind @param {number} seat */
export function figureAtHome(kind, seat) {
  return silhouette(kind, SEAT_COLOURS[seat], PAPER);
}

/** @param {string} kind @param {string} ground */
function action(kind, ground) {
  return [disc(0, 0, 13, ground, EDGE), at(0, 1.2, scaled(0.72, silhouette(kind, INK, ground)))];
}

/** @param {Child} sign */
function anyBox(sign) {
  return [at(-13, -10, box(26, 20, "#fff8e4", { rx: 3, ...EDGE })), sign];
}

/** @type {Record<string, () => Child>} */
const ICONS = {
  food: () => [
    path("M-10 0Q-11-6-6-7-4-12 1-10 6-11 7-7 11-5 10 0z", "#fff", EDGE),
    path("M-12-1H12Q11 7 5 9V11H-5V9Q-11 7-12-1z", "#4f9a4a", EDGE),
    stroke("M-4-5l2-1M2-6l2 1M-7 3H7", "#c4dcae", 1.1),
  ],
  iron: () => [
    path("M-13 8-10-2-3-8H10L13 1 6 8z", "#6f8092", EDGE),
    path("M-10-2-3-8H10L3-2z", "#c3cfda", EDGE),
    stroke("M3-2 6 8", INK, 1.1),
  ],
  pearl: () => [
    path("M-4 7-12-1Q-13-7-7-8-5-13 0-11 5-13 7-8 13-7 12-1L4 7 6 11H-6z", "#eddcf3", EDGE),
    stroke("M0 6V-8M-2 6-7-5M2 6 7-5", "#9a72b0", 1.1),
  ],
  any: () => [
    path("M0-13 11-6.5V6.5L0 13-11 6.5V-6.5z", "#cfe8e4", EDGE),
    label("?", 0, 0, 16, { "font-weight": 800 }),
  ],
  coin: () => [
    disc(0, 0, 11, "#edbe45", EDGE),
    disc(0, 0, 8, "none", { stroke: "#b5861b" }),
    path("M-3-3H3V3H-3z", "#5e4410"),
  ],
  seal: () => [
    at(-10, -10, box(20, 20, VERMILION, { rx: 4, ...EDGE })),
    range(5).map((petal) => disc(0, -4.2, 2.6, "#fff", { transform: `rotate(${72 * petal})` })),
  ],
  vp: () => path("M0 12-14-4Q0-19 14-4z", "#27406b", { stroke: "#e8c566", "stroke-width": 1.3 }),
  time: () => [
    path("M-7-10H7Q7-3 2 0 7 3 7 10H-7Q-7 3-2 0-7-3-7-10z", "#dff0fa", EDGE),
    path("M-4-5H4L0 0 6 9H-6L0 0z", "#3d8fc4"),
    stroke("M-9-11H9M-9 11H9", WOOD, 2.6),
  ],
  lantern: () => [
    path("M-4-13H4V13H-4z", INK),
    path("M-5-10H5Q11-7 11 0T5 10H-5Q-11 7-11 0T-5-10z", "#f7a23b", EDGE),
    disc(0, 0, 5.5, "#ffe9a3"),
    stroke("M-9-5H9M-11 0H11M-9 5H9", "#b9561a", 0.8),
  ],
  well: () => [
    stroke("M-7-6V3M7-6V3M0-6V-1", WOOD, 2),
    path("M-12-5 0-13 12-5z", SLATE, EDGE),
    path("M-10 3V10Q0 15 10 10V3z", "#aeb0aa", EDGE),
    oval(0, 3, 10, 3.2, "#58b0e0", EDGE),
  ],
  courtier: () => action("courtier", "#f8c9b8"),
  gardener: () => action("gardener", "#c6e3ad"),
  warrior: () => action("warrior", "#c3d8ef"),
  principal: () =>
    Object.keys(FIGURES).map((kind, i) => at([0, -7, 7][i], i ? 6 : -6, scaled(0.6, icon(kind)))),
  domain: () => [
    path("M-10-3H10V12H-10z", "#fff8e4", EDGE),
    path("M-14-3Q-5-6 0-13 5-6 14-3z", WOOD, EDGE),
    COLOURS.map((colour, row) =>
      path(`M-7 ${row * 4 - 1}h14v3h-14z`, PAINTS[colour][0], { stroke: INK, "stroke-width": 0.5 }),
    ),
  ],
  light: () =>
    anyBox([
      disc(0, 0, 3.5, "#f2b21b"),
      stroke(
        "M0-7.5v2M0 7.5v-2M-8 0h2M8 0h-2M-5.5-5.5l1.5 1.5M5.5 5.5 4 4M5.5-5.5 4-4M-5.5 5.5-4 4",
        "#b5861b",
        1.4,
      ),
    ]),
  "tile:any": () => anyBox(COLOURS.map((colour, i) => at(8 * i - 8, 0, scaled(0.42, tile(colour))))),
  ...Object.fromEntries(
    COLOURS.map((colour) => [`tile:${colour}`, () => anyBox(at(-4, 0, scaled(0.85, tile(colour))))]),
  ),
  gate: () => [stroke("M-7-8V12M7-8V12M-10-3H10", VERMILION, 3), stroke("M-12-11Q0-7 12-11", INK, 3)],
  up: () => path("M0-12 11 0H5V11H-5V0H-11z", "#f8c9b8", EDGE),
  plant: () => [
    stroke("M0 12V0", WOOD, 3),
    path("M-12 3Q-12-4-6-4-7-12 0-12T6-4Q12-4 12 3z", "#5c9a55", EDGE),
  ],
  stone: () => [
    path("M-12 10-9-3-2-10 5-5 7 10z", "#a5a69f", EDGE),
    path("M2 10 4 2 10 1 13 10z", "#cfcfc6", EDGE),
  ],
  tree: () => [
    stroke("M0 13V2L-5-3M0 4 5-2", "#6b4a32", 2.6),
    [
      [-7, -3],
      [7, -3],
      [-4, -9],
      [4, -9],
      [0, -4],
    ].map(([x, y]) => disc(x, y, 5.5, "#f5b5c8", { stroke: "#d9819d", "stroke-width": 0.7 })),
  ],
  skip: () => stroke("M-8-8 8 8M8-8-8 8", "#8a8478", 3.5),
};

/** @param {string} name */
export function icon(name) {
  return group(ICONS[name]?.() ?? label("?", 0, 0, 16));
}

/** A die tile, which carries its colour's letter. @param {string} colour */
export function tile(colour) {
  const [body, ink] = PAINTS[colour] ?? ["none", INK];
  const letter = colour in PAINTS ? colour[0].toUpperCase() : "?";
  return group(
    at(-9, -9, box(18, 18, body, { rx: 4, ...EDGE })),
    label(letter, 0, 0.5, 11, { fill: ink, "font-weight": 800 }),
  );
}

/** The pips of each face, as cells of a grid of three by three. */
const PIPS = ["", "4", "26", "246", "0268", "02468", "023568"];

/** A die, 34 units wide. Without a value it shows its colour's letter. @param {string} colour @param {number} [value] */
export function die(colour, value) {
  const [body, ink] = PAINTS[colour];
  const pips = [...(PIPS[value ?? 0] ?? "")].map(Number);
  return group(
    at(-17, -14, box(34, 34, "#0004", { rx: 7 })),
    at(-17, -17, box(34, 34, body, { rx: 7, ...EDGE })),
    pips.map((cell) => disc(((cell % 3) - 1) * 8.5, (Math.floor(cell / 3) - 1) * 8.5, 3.2, ink)),
    !value && label(colour[0].toUpperCase(), 0, 0, 18, { fill: ink }),
  );
}
