/** The keep: three floors over the gate, with a space outside the walls on either side. */

import { at, box, disc, group, label, PAPER, path, scaled, stroke } from "../../lib/art.js";
import { capitalized, counted, range } from "../../lib/basics.js";
import { BOX, blank, boxFace, isDark, SPACE_NAMES } from "./cards.js";
import { cost, effect, explain, points, tag } from "./effects.js";
import {
  badgeAt,
  caption,
  crowd,
  dieSpace,
  heldDie,
  openMoves,
  placings,
  spaceWords,
  spot,
  told,
} from "./places.js";
import { icon, SLATE, tile, WOOD } from "./symbols.js";

/** @import {Scene} from "../contract.js" */

export const CASTLE_HEIGHT = 452;

const MIDDLE = 240;
const PLACES = ["left", "middle", "right"];
const LEVEL_POINTS = [1, 3, 6, 10];

/** @param {Scene} scene */
export function castle(scene) {
  return [
    sky(),
    at(0, 372, foundation(scene)),
    at(0, 240, storey(464, 132), ledge(scene, 1, 464, 118)),
    ["s-left", "s-middle", "s-right"].map((name, i) => at(14 + 152 * i, 244, room(scene, name))),
    at(0, 120, storey(356, 101), ledge(scene, 2, 356, 87)),
    ["d-left", "d-right"].map((name, i) => at(80 + 172 * i, 124, room(scene, name))),
    at(0, 30, storey(224, 72), gable(), topFloor(scene)),
    climbingCosts(scene),
  ];
}

function sky() {
  const cloud = "M0 0h46a7 7 0 0 1 0 14h18a7 7 0 0 1 0 14H14a7 7 0 0 1 0-14H0A7 7 0 0 1 0 0z";
  return [
    disc(424, 48, 30, "#ee8a70"),
    at(398, 54, path(cloud, "#ffffffd0")),
    at(14, 150, scaled(0.6, path(cloud, "#ffffffb0"))),
    path("M0 240 30 196 60 226 420 230 452 184 480 222V452H0z", "#b7cdd0"),
  ];
}

/** A white wall under a tiled roof, from its eaves down. @param {number} width @param {number} height */
export function storey(width, height) {
  const [left, right] = [MIDDLE - width / 2, MIDDLE + width / 2];
  const ribs = range(Math.floor((width - 50) / 10)).map((i) => `M${left + 30 + 10 * i}-17v14`);
  return [
    at(left, 0, box(width, height, "#fdfcf8", { rx: 0, stroke: "#b9b5a8" })),
    path(
      `M${left - 8}-11Q${left + 12}-6 ${left + 30}-20H${right - 30}Q${right - 12}-6 ${right + 8}-11Q${right + 4} 0 ${right - 12} 0H${left + 12}Q${left - 4} 0 ${left - 8}-11z`,
      SLATE,
    ),
    stroke(ribs.join(""), "#6c7d92", 1.1),
  ];
}

export function gable() {
  return [
    path("M196-3Q226-10 240-26 254-10 284-3z", "#fdfcf8", { stroke: SLATE, "stroke-width": 4 }),
    disc(MIDDLE, -12, 3.5, "#d9a92e"),
    stroke("M159-20q-5-4 0-8M321-20q5-4 0-8", "#d9a92e", 3),
  ];
}

/** Where a floor's courtiers stand. @param {Scene} scene @param {number} level @param {number} width @param {number} y */
function ledge(scene, level, width, y) {
  const [left, right] = [MIDDLE - width / 2, MIDDLE + width / 2];
  const kind = ["steward", "diplomat", "daimyo"][level - 1];
  const worth = `Floor ${level}: each courtier here scores ${LEVEL_POINTS[level]} points at the end.`;
  return at(
    0,
    y,
    at(left + 1, -13, box(width - 2, 27, "#ece4d0", { rx: 0 })),
    told(scene, worth, at(left + 20, 2, scaled(0.9, points(LEVEL_POINTS[level])))),
    level < 3 && [
      caption(`${capitalized(kind)}s`, left + 38, 1, "start"),
      at(right - 24, 0, deck(scene, kind)),
    ],
    at(MIDDLE + 14, 1, crowd(scene, "courtier", level, 170)),
  );
}

/** @param {Scene} scene @param {string} kind */
function deck(scene, kind) {
  const count = scene.position[`${kind}-deck`] ?? "?";
  const backs = [2, 0].map((shift) =>
    at(shift - 12, -9 - shift, box(24, 20, count ? WOOD : "#b9ad98", { rx: 3, stroke: PAPER })),
  );
  const node = told(
    scene,
    `The ${kind} deck holds ${counted(count, "card")}.`,
    backs,
    label(count, 0, 1, 12, { fill: "#fff" }),
  );
  return scene.editable(node, `${kind}-deck`);
}

/** @param {Scene} scene @param {string} name */
function room(scene, name) {
  const { card: id = "", tiles = [], dice = [] } = scene.position[name] ?? {};
  const count = name.startsWith("s") ? 3 : 2;
  // A courtier's card has left the room, but its boxes are still to be chosen from.
  const isLeaving = !id && scene.position.pending?.includes(`arrive:${name}`);
  const card = scene.catalogue.cards[isLeaving ? scene.position[scene.position.mover].card : id];
  const height = BOX.height * count;
  const tokens = [...placings(name), ...["climb", "leap", "discard"].map((verb) => `${verb}:${name}`)];
  const colour = openMoves(scene, tokens).length ? heldDie(scene)?.colour : null;
  const boxes = card?.boxes?.map((/** @type {string} */ printed, /** @type {number} */ i) => {
    const text = `${isDark(printed) ? "Dark" : "Light"} box, for a ${tiles[i] ?? "matching"} die. ${explain(printed)}`;
    const node = at(
      0,
      BOX.height * i,
      badgeAt(-32, BOX.height / 2, spot(scene, [`box:${name}-${i + 1}`], text, boxFace(printed))),
    );
    if (colour && colour !== tiles[i]) node.setAttribute("opacity", "0.3");
    return node;
  });
  const face = at(65, 3, boxes ?? blank(BOX.width, height));
  const node = spot(
    scene,
    tokens,
    `The ${SPACE_NAMES[name]} room. A die uses the boxes beside the tiles of its colour. ${spaceWords(scene, name, dice)}`,
    box(148, height + 6, "#e9dcbc", { rx: 5, stroke: "#b8a47a" }),
    at(22, height / 2 + 3, scene.editable(dieSpace(scene, name, dice), `${name}.dice`)),
    range(count).map((i) =>
      at(53, 3 + BOX.height * (i + 0.5), scene.editable(tile(tiles[i]), `${name}.tiles`)),
    ),
    scene.editable(face, `${name}.card`),
  );
  return badgeAt(74, -8, node);
}

/** @param {Scene} scene */
function topFloor(scene) {
  const card = scene.catalogue.cards[scene.position.daimyo];
  const taken = scene.position["daimyo-taken"] ?? [];
  const places = PLACES.map((place, i) => {
    const printed = card?.places?.[i];
    if (!printed) return at(58 * i, 0, blank(54, 36));
    const isTaken = taken.includes(place);
    const text = `The daimyo's ${place} place${isTaken ? " is taken" : ", for one courtier in the game"}. ${explain(printed)}`;
    const cover = isTaken && [box(54, 36, "#d9d2c0d8", { rx: 3 }), at(27, 18, icon("skip"))];
    return at(
      58 * i,
      0,
      badgeAt(27, -9, spot(scene, [`daimyo:${place}`], text, boxFace(printed, 54, 36), cover)),
    );
  });
  return spot(
    scene,
    ["climb:daimyo", "leap:daimyo"],
    "The daimyo's floor. A courtier who arrives takes the lantern reward and a free place of the card.",
    at(130, 2, box(220, 42, "#f1dc9e", { rx: 3 })),
    scene.editable(at(155, 5, places), "daimyo"),
    ledge(scene, 3, 224, 58),
    scene.editing &&
      scene.editable(at(358, 46, box(84, 24, PAPER), caption("Places taken", 42, 12)), "daimyo-taken"),
  );
}

/** @param {Scene} scene */
function climbingCosts(scene) {
  const rows = [2, 5].map((pearl, i) =>
    at(
      0,
      38 + 30 * i,
      at(22, 0, cost("pearl", pearl)),
      path("M46-5l6 5-6 5z", SLATE),
      at(70, 0, scaled(0.85, icon("up")), tag(i + 1)),
    ),
  );
  const text = "A courtier climbs one level for 2 pearl, or two levels for 5.";
  return at(10, 10, told(scene, text, box(94, 88, "#ffffff90"), caption("Climb", 47, 13), rows));
}

/** @param {Scene} scene */
function foundation(scene) {
  const joints = range(4).map(
    (row) =>
      `M4 ${20 * row}H476${range(12)
        .map((i) => `M${14 + 40 * i + 18 * (row % 2)} ${20 * row}v20`)
        .join("")}`,
  );
  return [
    path("M8 0H472Q474 50 480 80H0Q6 50 8 0z", "#aaa89c"),
    stroke(joints.join(""), "#939185", 1.1),
    at(14, 10, outside(scene, "o-left", "gardener")),
    at(162, 6, gate(scene)),
    at(330, 10, outside(scene, "o-right", "warrior")),
  ];
}

/** @param {Scene} scene */
function gate(scene) {
  return spot(
    scene,
    ["audience"],
    "The gate. A courtier comes here for 2 coins, and scores 1 point unless it climbs on.",
    at(6, 8, box(144, 62, "#efe3c6", { rx: 0, stroke: "#6b4a32", "stroke-width": 4 })),
    path("M-2 2Q10 4 18-2H138Q146 4 158 2 154 12 146 12H10Q2 12-2 2z", SLATE),
    at(26, 26, scaled(0.85, cost("coin", 2))),
    caption("Gate", 78, 24),
    at(130, 28, scaled(0.9, points(LEVEL_POINTS[0]))),
    at(78, 54, crowd(scene, "courtier", 0, 134)),
  );
}

/** @param {Scene} scene @param {string} name @param {string} other */
function outside(scene, name, other) {
  const dice = scene.position[name] ?? [];
  return spot(
    scene,
    placings(name),
    `Outside the walls, for a die of any colour: a courtier or a ${other}. ${spaceWords(scene, name, dice)}`,
    box(136, 62, "#e9dcbc", { rx: 6, stroke: "#7d7a6c" }),
    at(25, 30, scene.editable(dieSpace(scene, name, dice), name)),
    caption("Outside", 90, 13),
    group(at(66, 40, effect("courtier", 30)), label("or", 90, 40, 11), at(114, 40, effect(other, 30))),
  );
}
