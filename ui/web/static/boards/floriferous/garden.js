/** The garden: the day, the bounties, the rows of cards and the pawns. */

import {
  at,
  box,
  canvas,
  disc,
  group,
  label,
  PAPER,
  path,
  pawn,
  scaled,
  seatMark,
  stroke,
} from "../../lib/art.js";
import { counted, range } from "../../lib/basics.js";
import { svg } from "../../lib/dom.js";
import { seatKey } from "../../lib/seats.js";
import { BOUNTY, back, explain, face, HEIGHT, WIDTH } from "./cards.js";
import { crow, stone } from "./symbols.js";

/** @import {Scene} from "../contract.js" */

const [STEP_X, STEP_Y] = [WIDTH + 12, HEIGHT + 14];
const [LEFT, TOP] = [46, 138];
const LAWN = "#7fa76c";

/** @param {Scene} scene */
export function garden(scene) {
  const { position } = scene;
  const rows = rowsOf(position);
  const columns = rows[0][1].length;
  const [width, height] = [2 * LEFT + columns * STEP_X - 12, TOP + rows.length * STEP_Y + 4];
  return canvas(
    width,
    height,
    box(width, height, LAWN, { rx: 16 }),
    path(`M0 16Q0 0 16 0H${width - 16}q16 0 16 16V100H0z`, "#dcebdd"),
    hedge(width),
    day(scene),
    range(3).map((slot) =>
      at(width - 14 - BOUNTY.width - (2 - slot) * (BOUNTY.width + 10), 12, bounty(scene, slot)),
    ),
    walk(scene, columns, height),
    rows.map(([name, cells], row) =>
      cells.map((_, column) =>
        at(LEFT + column * STEP_X, TOP + row * STEP_Y, cell(scene, name, row, column)),
      ),
    ),
    scene.names.map((_, seat) => seatPawn(scene, seat, columns, width)),
  );
}

/** @param {any} position @returns {[string, string[]][]} */
export function rowsOf(position) {
  return Object.entries(position.garden).filter(([, cells]) => cells);
}

/** Whether the pawns have left a column, counted from 0, behind. @param {any} position @param {number} column */
export function isPassed(position, column) {
  return (position.day === 2 ? -1 : 1) * (column + 1 - position.column) < 0;
}

/** @param {number} width */
function hedge(width) {
  const count = Math.round(width / 40);
  return path(`M0 104v-8${`q${width / count / 2}-14 ${width / count} 0`.repeat(count)}v8z`, LAWN);
}

/** @param {Scene} scene */
function day(scene) {
  const today = scene.position.day;
  const suns = range(3).map((index) => {
    const rays = range(8).map((ray) => path("M0-13v-3", "none", { transform: `rotate(${45 * ray})` }));
    const isToday = index + 1 === today;
    const sun = disc(0, 0, isToday ? 9 : 6, index < today ? "#f6c12f" : PAPER, { "stroke-width": 1.2 });
    return at(22 + 32 * index, 52, svg("g", { stroke: "#b98400", "stroke-width": 2 }, isToday && rays, sun));
  });
  const title = label(`Day ${today}`, 54, 16, 25, { style: "font-family: var(--serif)", "font-weight": 700 });
  return scene.editable(scene.tip(at(12, 8, title, suns), `Day ${today} of 3`), "day");
}

/** @param {Scene} scene @param {number} slot */
function bounty(scene, slot) {
  const { position, catalogue, names } = scene;
  const card = catalogue.cards[position.bounties[slot]];
  if (!card) {
    const isNext = position.phase === "set-up" && slot === position.bounties.length;
    const gap = group(vacancy(BOUNTY.width, BOUNTY.height, isNext, "#7fa76c"));
    return scene.editable(scene.tip(gap, "A bounty that is not dealt yet"), `bounties.${slot}`);
  }
  const claims = names.flatMap((name, seat) => {
    const points = catalogue.points.bounty[position[seatKey(seat)].claims?.[card.id] - 1];
    return points === undefined ? [] : [{ name, seat, points }];
  });
  const marks = claims.map(({ seat, points }, index) =>
    at(
      13 + 38 * index,
      BOUNTY.height + 8,
      box(38, 20, PAPER, { x: -11, y: -10, rx: 10, stroke: "#b98f45" }),
      scaled(0.85, seatMark(seat)),
      label(`+${points}`, 17.5, 0.5, 12),
    ),
  );
  const told = claims.map(({ name, points }) => `\n${name}: claimed for ${points}.`).join("");
  const node = scene.tip(group(face(card), marks), explain(card, catalogue.points) + told);
  return scene.editable(node, `bounties.${slot}`);
}

/** The path under today's column, and arrows for the direction of the stroll. @param {Scene} scene @param {number} columns @param {number} height */
function walk(scene, columns, height) {
  const { day, column: current } = scene.position;
  const arrow = day === 2 ? "M3-6-3 0 3 6" : "M-3-6 3 0-3 6";
  return range(columns).map((column) => {
    const isCurrent = column + 1 === current && !scene.over;
    const number = group(
      disc(0, 0, 12, isCurrent ? "#23402f" : "#ffffff70"),
      label(column + 1, 0, 0.5, 15, { fill: isCurrent ? "#fff" : "#23402f" }),
    );
    return at(
      LEFT + column * STEP_X,
      TOP,
      isCurrent && box(WIDTH + 14, height - TOP + 29, "#efe3bd", { x: -7, y: -36, rx: 14 }),
      at(
        WIDTH / 2,
        -21,
        scene.editable(scene.editing ? scene.tip(number, `Column ${column + 1}`) : number, "column"),
      ),
      column > 0 && at(-6, -21, stroke(arrow, "#23402f90", 2.5)),
    );
  });
}

/** @param {Scene} scene @param {string} name @param {number} row @param {number} column */
function cell(scene, name, row, column) {
  const { position, catalogue } = scene;
  const written = position.garden[name][column];
  const [content, hasStone] = [written.replace("*", ""), written.endsWith("*")];
  const card = catalogue.cards[content];
  const [drawing, text] = card
    ? [scene.moving(face(card), card.id), explain(card, catalogue.points)]
    : nonCard(content, name === "desires", isNextDealt(position, name, column));
  const node = group(drawing, hasStone && at(83, 16, stone()));
  scene.tip(node, text + (hasStone ? "\nA stone comes with it." : ""));
  if (isPassed(position, column) && content !== "-") node.setAttribute("opacity", "0.55");
  if (column + 1 === position.column) scene.target(node, `r${row + 1}`);
  return scene.editable(node, `garden.${name}.${column}`);
}

/** @param {string} content @param {boolean} isDesire @param {boolean} isNext @returns {[import("../../lib/dom.js").Child, string]} */
function nonCard(content, isDesire, isNext) {
  if (content === "?") return [back(isDesire), "A face-down card. It is turned up when someone takes it."];
  if (!content.startsWith("crow"))
    return [vacancy(WIDTH, HEIGHT, isNext, "#ffffff70"), content === "-" ? "Taken" : "Not dealt yet"];
  const count = Number(content.slice(4));
  const stones = range(count).map((index) =>
    at(50 + 36 * index - 18 * (count - 1), 90, scaled(1.1, stone())),
  );
  const drawing = [box(WIDTH, HEIGHT, "#dfe0e8", { rx: 9 }), at(48, 42, scaled(1.7, crow())), stones];
  return [drawing, `${counted(count, "crow stone")}. The crow hoards those that you leave.`];
}

/** @param {any} position @param {string} name @param {number} column */
function isNextDealt(position, name, column) {
  const [first, cells] = Object.entries(position.garden).find(([, each]) => each?.some(isUndealt)) ?? [];
  return position.phase === "deal" && first === name && cells.findIndex(isUndealt) === column;
}

/** @param {string} written */
export function isUndealt(written) {
  return written.startsWith(".");
}

/** @param {number} width @param {number} height @param {boolean} isNext @param {string} outline */
function vacancy(width, height, isNext, outline) {
  if (!isNext)
    return box(width, height, "#00000010", {
      stroke: outline,
      "stroke-dasharray": "5 5",
      "stroke-width": 1.5,
    });
  return [
    box(width, height, "#fff6d6", { stroke: "#f2b21b", "stroke-width": 4 }),
    label("this one", width / 2, height / 2, 17),
  ];
}

/** A pawn stands in the cell that it took last, or at the gate before a day's first column. @param {Scene} scene @param {number} seat @param {number} columns @param {number} width */
function seatPawn(scene, seat, columns, width) {
  const { position, names } = scene;
  const player = position[seatKey(seat)];
  const column = position.column - 1 - (player.moved ? 0 : position.day === 2 ? -1 : 1);
  const isOutside = column < 0 || column >= columns;
  const x = !isOutside ? LEFT + column * STEP_X + WIDTH / 2 : column < 0 ? 20 : width - 20;
  const y = TOP + ((player.row ?? seat + 1) - 1) * STEP_Y + HEIGHT / 2;
  const node = scene.moving(at(x, y, scaled(isOutside ? 0.95 : 1.4, pawn(seat))), `pawn${seat}`);
  return scene.editable(
    scene.tip(node, `${names[seat]}: the higher pawn picks first in the next column`),
    `${seatKey(seat)}.row`,
  );
}
