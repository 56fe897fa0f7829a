/** The faces of the cards and tiles, the same on the board and in a choice. Their origin is the top left corner. */

import { at, box, group, INK, label, mounted, PAPER, path, scaled, stroke } from "../../lib/art.js";
import { inLine } from "../../lib/glyphs.js";
import { arrow, cost, effect, glyph, glyphs, points, tag, words } from "./effects.js";
import { EDGE, icon, SLATE, tile, VERMILION } from "./symbols.js";

/** @import {Child} from "../../lib/dom.js" */
/** @import {Scene} from "../contract.js" */
/** @import {Glyph} from "../../lib/glyphs.js" */
/** @typedef {Record<string, any>} Card An entry of the catalogue. */

export const BOX = { width: 80, height: 31 };
const GARDEN = { width: 112, height: 86 };
const YARD_TILE = { width: 56, height: 40 };
export const START = { width: 156, height: 70 };
export const SOLO = { width: 116, height: 72 };

/** @type {Record<string, string>} */
export const SPACE_NAMES = {
  "s-left": "left steward",
  "s-middle": "middle steward",
  "s-right": "right steward",
  "d-left": "left diplomat",
  "d-right": "right diplomat",
  "o-left": "left outside",
  "o-right": "right outside",
  well: "well",
};

/** @param {string} printed */
export function isDark(printed) {
  return printed.trim().startsWith("[");
}

/** One box of a card. @param {string} printed @param {number} [width] @param {number} [height] */
export function boxFace(printed, width = BOX.width, height = BOX.height) {
  const [ground, ink] = isDark(printed) ? ["#6b5a55", PAPER] : ["#fff8e4", INK];
  return [
    box(width, height, ground, { rx: 3, stroke: "#8a7654" }),
    at(width / 2, height / 2, effect(printed, width - 6, ink)),
  ];
}

/** @param {number} width @param {number} height */
export function blank(width, height) {
  return box(width, height, "#0000000d", { rx: 5, stroke: "#0005", "stroke-dasharray": "4 3" });
}

/** @param {Card | undefined} card */
export function gardenFace(card) {
  const { width, height } = GARDEN;
  if (!card) return blank(width, height);
  const [ground, bed] = card.kind === "plant" ? ["#eef6df", "#a9cd8c"] : ["#f6f2e6", "#d8d2bf"];
  return [
    box(width, height, ground, { rx: 6, stroke: "#5d7a4c" }),
    path("M1 60Q30 53 56 58T111 56V80q0 5-5 5H6Q1 85 1 80z", bed),
    at(15, 14, scaled(0.9, cost("food", card.food))),
    at(56, 12, scaled(0.55, icon(card.kind))),
    at(94, 17, points(card.points)),
    at(60, 43, effect(card.effect, 96)),
  ];
}

/** @param {Card | undefined} card */
export function yardFace(card) {
  const { width, height } = YARD_TILE;
  if (!card) return blank(width, height);
  const [ground, rx] = card.kind === "blue" ? ["#8db6dc", 3] : ["#f0d07a", 14];
  return [
    box(width, height, ground, { rx, ...EDGE }),
    at(width / 2, height / 2, scaled(1.15, effect(card.effect, 44))),
  ];
}

/** What a start card adds to the lantern, with its decree. @param {Scene} scene @param {Card} card */
function startLantern(scene, card) {
  return [card.lantern, scene.catalogue.cards[card.decree]?.lantern].filter(Boolean).join("+");
}

/** @param {Scene} scene @param {Card} card */
export function startFace(scene, card) {
  return [
    box(START.width, START.height, "#fff8e4", { rx: 5, stroke: "#8a7654" }),
    at(3, 39, box(START.width - 6, 28, "#f9dfae", { rx: 3 })),
    at(START.width / 2, 20, effect(card.gain, START.width - 8)),
    at(
      START.width / 2,
      53,
      scaled(0.85, inLine([...glyphs("lantern"), arrow(), ...glyphs(startLantern(scene, card))], 140)),
    ),
  ];
}

/** One of the rival's actions. @param {string} printed @returns {{glyphs: Glyph[], text: string}} */
export function rivalAction(printed) {
  const word = printed.toLowerCase().replace(/\s/g, "");
  const [, name, detail] = /^(gate|up|yard|garden):?(.*)$/.exec(word) ?? [];
  /** @param {string} who @param {SVGElement} where @param {string} text */
  const sends = (who, where, text) => ({
    glyphs: [icon(who), where].map((drawing) => /** @type {Glyph} */ ([drawing, 28])),
    text,
  });
  const numbered = (/** @type {string} */ sign) => group(icon(sign), tag(detail));
  if (name === "gate") return sends("courtier", icon("gate"), "a courtier to the gate");
  if (name === "up") return sends("courtier", numbered("up"), `its lowest courtier up by ${detail}`);
  if (name === "yard") return sends("warrior", numbered("iron"), `a warrior to the ${detail}-iron yard`);
  if (name !== "garden") return { glyphs: [[glyph(word), 30]], text: words(word) };
  const text = `a gardener to ${detail === "any" ? "any" : `a ${detail}`} garden`;
  return sends("gardener", detail === "any" ? label("any", 0, 0, 12) : icon(detail), text);
}

/** A solo card: above, the die and space that it names; below, the actions on its back. @param {Card} card */
export function soloFace(card) {
  const places = ["left", "middle", "right"].map((place, i) =>
    at(
      30 + 28 * i,
      i === 1 ? 12 : 15,
      place === card.position ? tile(card.colour) : at(-6, -6, blank(12, 12)),
    ),
  );
  const actions = card.actions.map((/** @type {string} */ word, /** @type {number} */ i) =>
    at(30 + 56 * i, 58, scaled(0.85, inLine(rivalAction(word).glyphs, 60))),
  );
  return [
    box(SOLO.width, SOLO.height, "#e3edf3", { rx: 5, stroke: SLATE }),
    stroke("M14 28Q58 17 102 28", VERMILION, 2.5),
    places,
    label(`to ${SPACE_NAMES[card.space]}`, 58, 35, 11.5),
    stroke("M6 44H110M58 48V68", "#a9b8c4", 1.1),
    actions,
  ];
}

/** @param {Card} card */
export function soloWords(card) {
  const actions = card.actions.map((/** @type {string} */ word) => rivalAction(word).text).join(", then ");
  return `Its actions: ${actions}. Its bridge side: the ${card.position} ${card.colour} die, to the ${SPACE_NAMES[card.space]} space.`;
}

/** @param {Scene} scene @param {Card} card */
export function cardPicture(scene, card) {
  if (card.kind === "plant" || card.kind === "stone")
    return mounted({ ...GARDEN, width: 113 }, gardenFace(card));
  if (card.kind === "blue" || card.kind === "gold")
    return mounted({ ...YARD_TILE, height: 46 }, yardFace(card));
  if (card.kind === "start") return mounted(START, startFace(scene, card));
  if (card.kind === "solo") return mounted(SOLO, soloFace(card));
  if (card.kind === "daimyo") {
    const places = card.places.map((/** @type {string} */ place, /** @type {number} */ i) =>
      at(40 * i, 0, boxFace(place, 40, 40)),
    );
    return mounted({ width: 120, height: 40 }, places);
  }
  /** @type {string[]} */
  const boxes = card.boxes ?? [`[${card.box}]`];
  const height = (3 * BOX.height) / boxes.length;
  return mounted(
    { width: BOX.width, height: 3 * BOX.height },
    boxes.map((printed, i) => at(0, height * i, boxFace(printed, BOX.width, height))),
  );
}

/** @param {string} reward */
export function rewardPicture(reward) {
  return mounted({ width: 36, height: 36 }, boxFace(reward, 36, 36));
}
