/** The flowers, bugs and other things of the garden, each drawn around the origin. */

import { disc, INK, label, oval, path, scaled, stroke } from "../../lib/art.js";
import { range } from "../../lib/basics.js";
import { svg } from "../../lib/dom.js";

/** @import {Child} from "../../lib/dom.js" */
/** @typedef {{petal: string, shade: string, line: string, wash: string, letters: string}} Paint */

/** Each colour also has its letters, for those who cannot tell them apart. @type {Record<string, Paint>} */
export const PAINTS = {
  white: { petal: "#ffffff", shade: "#e6ebf0", line: "#75828f", wash: "#e2ebf0", letters: "W" },
  yellow: { petal: "#ffdf3d", shade: "#f3c317", line: "#957200", wash: "#fcf5cb", letters: "Y" },
  orange: { petal: "#fb923c", shade: "#e86f1a", line: "#9a4108", wash: "#fde6cf", letters: "O" },
  pink: { petal: "#f9a3c4", shade: "#ef77a6", line: "#a93566", wash: "#fde6ee", letters: "Pi" },
  purple: { petal: "#9a6fd4", shade: "#7c4fbd", line: "#48267f", wash: "#ebe2f8", letters: "Pu" },
};
/** For a type of flower in any colour. @type {Paint} */
const ANY = { petal: "#cfdcc3", shade: "#aec29e", line: "#44603c", wash: "", letters: "" };

/** @param {number} count @param {() => Child} part @param {number} [turn] In steps. */
function whorl(count, part, turn = 0) {
  return range(count).map((index) =>
    svg("g", { transform: `rotate(${((index + turn) * 360) / count})` }, part()),
  );
}

/** @param {() => Child} half The right half. */
function mirrored(half) {
  return [half(), svg("g", { transform: "scale(-1 1)" }, half())];
}

/** About 30 units in radius. @type {Record<string, (paint: Paint) => Child>} */
const BLOOMS = {
  daisy: ({ petal }) => [
    whorl(11, () => oval(0, -19, 5, 12, petal)),
    disc(0, 0, 9, "#e0a020", { stroke: "#8a5a00" }),
    whorl(6, () => disc(0, -4.5, 1, "#8a5a00", { stroke: "none" })),
  ],
  lily: ({ petal, shade }) => [
    whorl(3, () => path("M0 0C-11-8-9-21 0-32 9-21 11-8 0 0z", shade), 0.5),
    whorl(3, () => [
      path("M0 0C-13-8-10-22 0-33 10-22 13-8 0 0z", petal),
      path("M0-6v-16", "none", { opacity: 0.5 }),
    ]),
    whorl(5, () => [stroke("M0 0v-10", "#4c6b2a"), disc(0, -11, 1.9, "#7a3b12", { stroke: "none" })], 0.5),
  ],
  mum: ({ petal, shade }) =>
    [16, 13, 10, 6].map((count, layer) =>
      whorl(
        count,
        () => oval(0, -22 + 6 * layer, 5 - 0.5 * layer, 7.5 - layer, layer % 2 ? petal : shade),
        layer / 2,
      ),
    ),
  poppy: ({ petal, shade }) => [
    [shade, petal].map((fill, layer) =>
      whorl(
        2,
        () => path("M0 2C-20-4-28-20-16-26q5-4 10-2 6-3 12 0 5-2 10 2C28-20 20-4 0 2z", fill),
        0.5 - layer / 2,
      ),
    ),
    whorl(12, () => disc(0, -11, 1.3, INK, { stroke: "none" })),
    disc(0, 0, 7.5, INK, { stroke: "none" }),
    disc(0, 0, 3, "#9db36b", { stroke: "none" }),
  ],
  tulip: ({ petal, shade }) => [
    path("M0-30C-14-18-15 0 0 22 15 0 14-18 0-30z", shade),
    mirrored(() => path("M21-25C27 0 22 25 0 25-14 22-6-12 21-25z", petal)),
  ],
};

/** About 15 units in radius. @type {Record<string, () => Child>} */
const BUGS = {
  bee: () => [
    mirrored(() => path("M2-4C10-13 19-7 15-2S5 0 2-4z", "#dff1fb")),
    oval(0, 4, 6.5, 10, "#fbc918"),
    path("M-5.5 0h11M-5.5 5h11M-3.5 10h7", "none", { "stroke-width": 2.4 }),
    disc(0, -8, 4.2, INK),
    mirrored(() => path("M2-11l3-4", "none")),
  ],
  beetle: () => [
    mirrored(() => path("M5-3l6-3 1-4M6 3h7M5 8l6 3v4M2-10q5-3 1-7", "none", { "stroke-width": 1.5 })),
    oval(0, -7, 4.6, 4, "#17423c"),
    oval(0, 4.5, 7, 10, "#1f9484"),
    path("M0-5v19", "none"),
    stroke("M-4 0q-1 4 0 7", "#b4f0e2"),
  ],
  butterfly: () => [
    mirrored(() => [
      path("M0 1C12-1 15 8 10 13S1 9 0 1z", "#8cc8f5"),
      path("M0 0C3-13 16-16 16-8S9 3 0 0z", "#2f8be0"),
      disc(10.5, -7, 2.2, "#fff", { stroke: "none" }),
      path("M0-6q1-6 4-8", "none"),
    ]),
    oval(0, 1, 1.5, 8, INK),
  ],
  ladybug: () => [
    mirrored(() => path("M2-11l3-4", "none")),
    disc(0, -8, 5, INK),
    disc(0, 2.5, 11, "#e0362b"),
    path("M0-8v21", "none"),
    mirrored(() => [disc(4.5, -2, 1.7, INK), disc(7, 4, 1.5, INK), disc(3.5, 8.5, 1.3, INK)]),
  ],
  moth: () => [
    mirrored(() => [
      path("M0-7C8-7 15 3 16 9 10 14 3 10 0 4z", "#b59a78"),
      stroke("M4 6q5 3 10 0", "#f3e7d3"),
      disc(7, 1, 1.8, "#5b432a", { stroke: "none" }),
      path("M1-9q3-6 8-6M4-13v-2.5M4-13l2 2M7-14.5l1.5 2", "none"),
    ]),
    oval(0, 0, 3, 10, "#6f563a"),
  ],
};

/** @param {string} type @param {Paint} paint */
export function bloom(type, paint) {
  return svg("g", { stroke: paint.line, "stroke-width": 1.1 }, BLOOMS[type](paint));
}

/** @param {string} name */
export function bug(name) {
  return svg("g", { stroke: INK, "stroke-width": 1 }, BUGS[name]());
}

/** A drop of paint with the colour's letters. @param {string} colour */
export function drop(colour) {
  const { petal, line, letters } = PAINTS[colour];
  return [
    path("M0-17C5-10 13-4 13 3A13 12 0 0 1-13 3C-13-4-5-10 0-17z", petal, {
      stroke: line,
      "stroke-width": 1.2,
    }),
    label(letters, 0, 3.5, 14, { fill: colour === "purple" ? "#fff" : INK, "font-weight": 700 }),
  ];
}

/** A type, a colour or a bug as a card demands it, about 15 units in radius. @param {string} name */
export function symbol(name) {
  if (name in BLOOMS)
    return scaled(0.52, svg("g", { stroke: ANY.line, "stroke-width": 1.8 }, BLOOMS[name](ANY)));
  return name in PAINTS ? drop(name) : bug(name);
}

export function stone() {
  return [
    oval(1, 9, 14, 5, "#0003"),
    path("M-14 3C-15-7-5-12 3-11S15-5 15 2 7 12-1 12-13 9-14 3z", "#8d99a3", {
      stroke: "#46515a",
      "stroke-width": 1.3,
    }),
    stroke("M-8-3q3-5 10-4", "#dbe2e7", 2.2),
  ];
}

export function teacup() {
  const line = { stroke: "#2d5b73", "stroke-width": 1.4 };
  return [
    path("M9-2c9-2 8 8-2 8", "none", line),
    path("M-11-5h22c0 10-4 15-11 15S-11 5-11-5z", "#cfe6f0", line),
    path("M-14 12h28M-3-9q-2-2 0-5M3-9q-2-2 0-5", "none", line),
  ];
}

export function crow() {
  return [
    path("M-17 9-7 0C-5-5 0-5 2-9 4-15 12-14 13-9l6 2-7 2C13 4 6 10-4 8z", "#2b2d36"),
    stroke("M0 8v7h3M5 7v8h3", "#2b2d36", 1.3),
    disc(9, -9, 1.1, "#fff"),
  ];
}

/** A stone bird bath, about 36 units in radius. */
export function sculpture() {
  const carved = { stroke: "#59636b", "stroke-width": 1.3 };
  return [
    path("M-7 0h14C2 10 4 20 9 28H-9C-4 20-2 10-7 0z", "#c4cbcf", carved),
    path("M-17 28h34v7h-34z", "#aeb7bc", carved),
    path("M-29-11h58C24 0 12 3 0 3S-24 0-29-11z", "#d9dee0", carved),
    path(
      "M-17-27-6-24C-2-25 0-27 2-31 5-37 12-35 12-30l5 2-5 2C12-18 7-13 1-13-6-13-11-19-17-27zM1-13v2",
      "#eef1f2",
      carved,
    ),
    disc(8, -30.5, 1, "#59636b"),
  ];
}
