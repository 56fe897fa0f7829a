/** The grounds: three bridges with their dice and gardens, the well, and the training yards. */

import { at, box, group, label, path, scaled, stroke } from "../../lib/art.js";
import { capitalized, counted, range } from "../../lib/basics.js";
import { inLine } from "../../lib/glyphs.js";
import { blank, boxFace, gardenFace, yardFace } from "./cards.js";
import { cost, explain, glyph, words } from "./effects.js";
import {
  badgeAt,
  caption,
  crowd,
  dieKey,
  dieSpace,
  placings,
  sides,
  spaceWords,
  spot,
  told,
} from "./places.js";
import { COLOURS, die, EDGE, figure, icon, PAINTS } from "./symbols.js";

/** @import {Scene} from "../contract.js" */
/** @import {Glyph} from "../../lib/glyphs.js" */

export const BRIDGES_HEIGHT = 306;
export const YARDS_HEIGHT = 146;

/** @param {Scene} scene */
export function bridges(scene) {
  const ripples = range(9).map((i) => `M${186 + ((i * 47) % 80)} ${12 + 34 * i}q6-5 12 0t12 0`);
  return [
    path("M180 0Q150 60 172 130T164 306H316Q334 230 310 160T304 0z", "#9ccbdc", {
      stroke: "#e4efd2",
      "stroke-width": 3,
    }),
    stroke(ripples.join(""), "#ffffffa0", 1.5),
    COLOURS.map((colour, i) =>
      at(
        0,
        10 + 100 * i,
        at(8, 0, garden(scene, colour, "plant")),
        at(240, 44, bridge(scene, colour)),
        at(360, 0, garden(scene, colour, "stone")),
      ),
    ),
  ];
}

/** An arched bridge around the origin. @param {string} colour */
function arch(colour) {
  const [body, ink] = PAINTS[colour];
  const posts = range(7).map((i) => `M${34 * i - 102} ${2 + 1.55 * (i - 3) ** 2}v-17`);
  return [
    stroke(`${posts.join("")}M-110 1Q0-31 110 1`, "#0006", 4.6),
    stroke(`${posts.join("")}M-110 1Q0-31 110 1`, body, 3),
    path("M-114 20Q0-12 114 20V38H96Q0 12-96 38H-114z", body, EDGE),
    label(capitalized(colour), 0, 16, 11.5, { fill: ink, class: "caption" }),
  ];
}

/** @param {Scene} scene @param {string} colour */
function bridge(scene, colour) {
  /** @type {number[]} */
  const dice = scene.position[colour]?.dice ?? [];
  const middle = dice.slice(1, -1).map((value, i, all) => {
    const x = 39 * (i - (all.length - 1) / 2);
    const text = `A ${colour} ${value} in the middle. It moves up when the die at an end is taken.`;
    return at(x, -12 + (x / 30) ** 2, told(scene, text, scaled(0.88, die(colour, value))));
  });
  const ends = ["left", "right"].map((end, i) => {
    const value = dice.at(-i);
    if (!value) {
      const gap = at(i ? 84 : -84, -4, at(-17, -17, blank(34, 34)));
      return dice.some(Boolean) ? scene.editable(gap, `${colour}.end`) : gap;
    }
    const text = `The ${end} ${colour} die, a ${value}.${i ? "" : " Taking it also gives your lantern reward."}`;
    const node = scene.source(told(scene, text, scaled(1.14, die(colour, value))), (token) =>
      token.startsWith(`${end}-${colour}:`),
    );
    const isHeld = scene.picked?.[0].startsWith(`${end}-${colour}:`);
    return at(
      i ? 84 : -84,
      isHeld ? -20 : -6,
      scene.moving(badgeAt(0, -28, node), dieKey(scene, end, colour)),
    );
  });
  const lantern = told(
    scene,
    "A die from the left end gives your lantern reward.",
    scaled(0.8, icon("lantern")),
  );
  return scene.editable(group(arch(colour), middle, at(-102, 30, lantern), ends), `${colour}.dice`);
}

/** @param {Scene} scene @param {string} colour @param {string} kind */
function garden(scene, colour, kind) {
  const [name, id] = [`${colour}-${kind}`, scene.position[colour]?.[kind]];
  const card = scene.catalogue.cards[id];
  const gardeners = sides(scene)
    .filter(({ has }) => has.gardeners?.includes(name) || has.gardeners?.includes(id))
    .map(
      ({ seat, name }) =>
        /** @type {Glyph} */ ([told(scene, `${name}: a gardener here.`, figure("gardener", seat)), 27]),
    );
  const terms = card
    ? `costs ${card.food} food and scores ${counted(card.points, "point")}. ${explain(card.effect)} It acts again after rounds 1 and 2 if its bridge still has a die.`
    : "is not dealt yet.";
  const node = spot(
    scene,
    [name],
    `The ${colour} ${kind} garden ${terms}`,
    gardenFace(card),
    at(56, 72, scaled(0.92, inLine(gardeners, 112))),
  );
  return scene.editable(node, `${colour}.${kind}`);
}

/** @param {Scene} scene */
export function yards(scene) {
  return [
    at(8, 6, well(scene)),
    at(128, 6, yard(scene, 0, 136)),
    at(270, 6, yard(scene, 1, 98)),
    at(374, 6, yard(scene, 2, 98)),
  ];
}

/** @param {Scene} scene */
function well(scene) {
  const rewards = scene.position.well ?? [];
  const tiles = range(2).map((i) =>
    scene.editable(
      at(41 + 35 * i, 94, rewards[i] ? boxFace(rewards[i], 32, 32) : blank(32, 32)),
      `well.${i}`,
    ),
  );
  return spot(
    scene,
    placings("well"),
    `The well takes any number of dice, and gives ${words(["seal1", ...rewards].join("+"))}. ${spaceWords(scene, "well", [])}`,
    box(112, 132, "#dfe9e6", { stroke: "#7f9a98" }),
    caption("Well", 56, 15),
    at(80, 56, scaled(1.9, icon("well"))),
    at(27, 54, dieSpace(scene, "well", [])),
    at(21, 110, glyph("seal1")),
    tiles,
  );
}

/** @param {Scene} scene @param {number} index @param {number} width */
function yard(scene, index, width) {
  const [iron, worth, slots] = [[5, 3, 1][index], index ? 1 : 2, index ? [index + 1] : [0, 1]];
  const cards = slots.map((slot) => scene.catalogue.cards[scene.position.yards?.[slot]]);
  const tiles = slots.map((slot, i) => {
    const node = at(width / 2 - 30 * slots.length + 60 * i + 2, 52, yardFace(cards[i]));
    return scene.editable(node, `yards.${slot}`);
  });
  const gives = cards.flatMap((card) => (card ? [explain(card.effect)] : [])).join(" ");
  const fence = range(Math.floor(width / 8)).map((i) => `M${5 + 8 * i} 128v-9`);
  return spot(
    scene,
    [`yard${iron}`],
    `The yard for ${iron} iron. ${gives} At the end a warrior here scores ${worth} for each of your courtiers on floors 1 to 3.`,
    box(width, 132, "#ecd9ae", { stroke: "#a9895a" }),
    stroke(`${fence.join("")}M3 123H${width - 3}`, "#cdb27e", 2),
    caption("Yard", width / 2, 12),
    at(20, 32, cost("iron", iron)),
    label(`${worth}×`, width - 39, 33, 13),
    at(width - 18, 33, scaled(0.8, icon("courtier"))),
    tiles,
    at(width / 2, 112, crowd(scene, "warrior", index, width - 6)),
  );
}
