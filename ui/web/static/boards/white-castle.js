/** The board of The White Castle. */

import { at, box, canvas, disc, mounted, path, scaled } from "../lib/art.js";
import { sum } from "../lib/basics.js";
import { html, svg, useStyles } from "../lib/dom.js";
import { viewerFirst } from "../lib/seats.js";
import { SOLO, soloFace, soloWords } from "./white-castle/cards.js";
import { CASTLE_HEIGHT, castle, gable, storey } from "./white-castle/castle.js";
import { panel } from "./white-castle/domain.js";
import { BRIDGES_HEIGHT, bridges, YARDS_HEIGHT, yards } from "./white-castle/grounds.js";
import { AREA_WIDTH, sides } from "./white-castle/places.js";
import { draft, progress } from "./white-castle/progress.js";
import { COLOURS, die, icon } from "./white-castle/symbols.js";
import { TRACK_HEIGHT, track } from "./white-castle/track.js";

export { picture } from "./white-castle/pictures.js";
export { emptyTable, questions } from "./white-castle/questions.js";
export { reword } from "./white-castle/wording.js";

/** @import {Board, Scene} from "./contract.js" */
/** @import {Child} from "../lib/dom.js" */

await useStyles(new URL("white-castle/board.css", import.meta.url));

const [SKY, GRASS, ROAD] = ["#d9e9ee", "#bfd6a2", "#6f7f6a"];

/** @type {Board["howToPlay"]} */
export const howToPlay = [
  [
    "Nine dice",
    "There are three rounds of three turns. Tap a die at either end of a bridge, then a lit space. If the die is higher than the value that it covers you gain the difference in coins, and if it is lower you pay it. A die from the left end also gives your lantern reward.",
  ],
  [
    "Where a die goes",
    "In a castle room it uses the boxes beside the tiles of its colour: C for coral, B for black, W for white. Outside the walls it sends a figure. The well gives a seal and two rewards. A row of your domain gives all that its figures have uncovered, and then its box of your card.",
  ],
  [
    "Courtiers",
    "One goes to the gate for 2 coins, and one climbs a level for 2 pearl or two levels for 5. In a room it takes the card for your domain and uses a light box, and your old card joins your lantern. They score 1, 3, 6 and 10 by level.",
  ],
  [
    "Gardeners and warriors",
    "A gardener costs food, uses its garden and scores the garden's points. After rounds 1 and 2 it acts again if its bridge still has a die. A warrior costs iron and uses its yard's tiles. It scores 1, or 2 in the largest yard, for each of your courtiers above the gate.",
  ],
  [
    "Chains",
    "One effect often leads to another. The bar above the board shows what is due now and what waits. A red number is a price, and a fan is points. Seals make up a payment that is short: one for a coin, two for a resource.",
  ],
  [
    "The passage of time",
    "An hourglass moves your marker. The furthest marker starts the next round, and the later spaces score, but each tree takes a toll in seals. At the end five coins and seals are a point, and each resource scores 1 for three or more, or 2 for seven.",
  ],
  [
    "Alone",
    "The rival takes the die that its deck names, pays for nothing, and carries out the last two cards that it turned over. The built-in deck is a stand-in, not the printed one.",
  ],
];

/** @type {Board["draw"]} */
export function draw(scene) {
  const panels = viewerFirst(scene, sides(scene)).map((side) => panel(scene, side));
  return html(
    "div",
    { class: "white-castle" },
    progress(scene),
    draft(scene),
    land(scene),
    html("div", { class: "domains" }, panels),
  );
}

/** The well's two tiles, and a start card with its action card. @type {NonNullable<Board["isPair"]>} */
export function isPair(first, second) {
  const isWell = first.startsWith("*well-") && second.startsWith("*well-");
  return isWell || (/^\*R\d/.test(first) && /^\*A\d/.test(second));
}

/** @type {NonNullable<Board["ownCard"]>} */
export function ownCard({ card }) {
  return { picture: mounted(SOLO, soloFace(card)), text: soloWords(card) };
}

/** The shared board: its areas in two columns, or in one on a phone. @param {Scene} scene */
function land(scene) {
  /** @type {[ground: string, height: number, drawing: Child][]} */
  const [river, yard, keep, early, late] = [
    [GRASS, BRIDGES_HEIGHT, bridges(scene)],
    [GRASS, YARDS_HEIGHT, yards(scene)],
    [SKY, CASTLE_HEIGHT, castle(scene)],
    [ROAD, TRACK_HEIGHT, track(scene, 0)],
    [ROAD, TRACK_HEIGHT, track(scene, 1)],
  ];
  const columns = scene.narrow
    ? [[river, yard, keep, early, late]]
    : [
        [river, yard, early],
        [keep, late],
      ];
  const placed = columns.flatMap((areas, column) =>
    areas.map(([ground, height, drawing], index) => {
      const y = sum(areas.slice(0, index).map((area) => area[1]));
      return { x: AREA_WIDTH * column, y, ground, height, drawing };
    }),
  );
  const board = canvas(
    AREA_WIDTH * columns.length,
    Math.max(...placed.map(({ y, height }) => y + height)),
    svg(
      "g",
      { class: "ground" },
      placed.map(({ x, y, ground, height }) => at(x, y, box(AREA_WIDTH + 1, height + 1, ground, { rx: 0 }))),
    ),
    placed.map(({ x, y, drawing }) => at(x, y, drawing)),
  );
  board.classList.add("land");
  return board;
}

/** @type {Board["emblem"]} */
export function emblem() {
  const floors = [
    [330, 210],
    [250, 130],
    [170, 50],
  ].map(([width, y]) =>
    at(
      0,
      y,
      storey(width, 62),
      [-1, 0, 1].map((i) => at(228 + (i * width) / 4, 18, box(24, 22, "#46566b", { rx: 2 }))),
    ),
  );
  return canvas(
    300,
    140,
    box(300, 140, SKY, { rx: 0 }),
    disc(246, 40, 24, "#ee8a70"),
    at(54, 2, scaled(0.4, path("M72 270H408L440 345H40z", "#aaa89c"), floors, at(0, 50, gable()))),
    path("M0 118q70-10 150 8t150-10v24H0z", "#9dbf83"),
    at(266, 100, scaled(2.2, icon("tree"))),
    COLOURS.map((colour, i) =>
      at([26, 58, 40][i], [112, 116, 86][i], scaled(0.8, die(colour, [5, 3, 6][i]))),
    ),
  );
}
