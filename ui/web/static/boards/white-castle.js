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

export { guide } from "./white-castle/guide.js";
export { picture } from "./white-castle/pictures.js";
export { emptyTable, questions } from "./white-castle/questions.js";
export { reword } from "./white-castle/wording.js";

/** @import {Board, Scene} from "./contract.js" */
/** @import {Child} from "../lib/dom.js" */

await useStyles(new URL("white-castle/board.css", import.meta.url));

const [SKY, GRASS, ROAD] = ["#d9e9ee", "#bfd6a2", "#6f7f6a"];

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
