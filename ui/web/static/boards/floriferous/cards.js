/** The faces of the cards, each drawn from its top left corner. */

import { at, box, disc, group, label, PAPER, path, scaled, stroke } from "../../lib/art.js";
import { range } from "../../lib/basics.js";
import { bloom, bug, crow, drop, PAINTS, sculpture, stone, symbol } from "./symbols.js";

/** @import {Child} from "../../lib/dom.js" */
/**
 * @typedef {object} Card An entry of the catalogue.
 * @property {string} id
 * @property {string} kind
 * @property {string} text
 * @property {string[]} symbols
 * @property {string} type
 * @property {string} colour
 * @property {string} [bug]
 * @property {string} rule
 * @property {string} attribute
 * @property {number[]} points
 * @property {number} row
 * @property {number} [stones]
 */

export const WIDTH = 100;
export const HEIGHT = 128;
export const BOUNTY = { width: 150, height: 62 };

const LEAF = { stroke: "#3d6b35", "stroke-width": 1 };
const DESIRE = "#8a4f1d";
/** What stands for an attribute on a desire. @type {Record<string, string[]>} */
const SAMPLES = {
  type: ["daisy", "tulip", "poppy"],
  colour: ["orange", "purple", "yellow"],
  bug: ["ladybug", "bee", "butterfly"],
};

/** @param {string} wash @param {Child[]} content */
function blank(wash, ...content) {
  return group(
    box(WIDTH, HEIGHT, PAPER, { rx: 9, stroke: "#00000038" }),
    box(WIDTH - 8, HEIGHT - 8, wash, { x: 4, y: 4, rx: 6 }),
    content,
  );
}

/** @param {string} text */
function caption(text, size = 13.5) {
  return [path("M4 104h92v20H4z", PAPER), label(text, 50, 115, size)];
}

/** @param {string} type @param {string} colour */
export function plant(type, colour) {
  return [
    stroke("M0 10q3 22 0 44", "#4d8243", 3.2),
    path(
      "M1 52C-4 38-14 35-24 36-20 47-11 52 1 52zM1 48C5 37 12 33 21 33 18 43 11 48 1 48z",
      "#6fa85f",
      LEAF,
    ),
    bloom(type, PAINTS[colour]),
  ];
}

/** @type {Record<string, (card: Card) => SVGGElement>} */
const FACES = {
  flower: (card) =>
    blank(
      PAINTS[card.colour].wash,
      at(50, 46, scaled(1.12, plant(card.type, card.colour))),
      caption(`${card.colour} ${card.type}`),
      at(19, 87, drop(card.colour)),
      card.bug && at(77, 84, disc(0, 0, 19, PAPER, { stroke: "#00000030" }), bug(card.bug)),
    ),
  arrangement: (card) =>
    blank(
      "#dcebe8",
      stroke("M50 76 24 46M50 76V28M50 76 76 46", "#4d8243", 2.5),
      path("M39 68h22l-4 8c11 7 10 19 3 26H40c-7-7-8-19 3-26z", "#4f8fa3", { stroke: "#285565" }),
      stroke("M37 88q13 5 26 0", "#d7edf2", 2),
      [
        [22, 52],
        [50, 24],
        [78, 52],
      ].map(([x, y], slot) =>
        at(x, y, disc(0, 0, 18, PAPER, { stroke: "#285565" }), scaled(0.92, symbol(card.symbols[slot]))),
      ),
      caption("arrangement"),
    ),
  sculpture: () => blank("#dfe8d8", at(50, 58, scaled(1.15, sculpture())), caption("sculpture")),
  desire: (card) => blank("#f8e7c6", card.rule === "each" ? eachDesire(card) : setDesire(card)),
  crow: (card) =>
    blank(
      "#dfe0e8",
      at(48, 34, scaled(1.7, crow())),
      card.stones
        ? range(card.stones).map((index) => at(50 + 32 * index - 16 * ((card.stones ?? 1) - 1), 82, stone()))
        : at(37, 66, scaled(0.26, back(false))),
      caption(`row ${card.row}`, 17),
    ),
};

/** @param {Card} card */
function eachDesire({ symbols: [name], points }) {
  return [
    disc(50, 39, 29, PAPER, { stroke: "#d9b87c" }),
    at(50, 39, scaled(1.5, symbol(name))),
    label(`+${points[0]}`, 50, 87, 26, { fill: DESIRE, "font-weight": 700 }),
    caption(`per ${name}`),
  ];
}

/** @param {Card} card */
function setDesire({ rule, attribute, points }) {
  const isSame = rule === "same";
  return [
    range(3).map((slot) =>
      at(22 + 28 * slot, 24, scaled(0.82, symbol(SAMPLES[attribute][isSame ? 0 : slot]))),
    ),
    label(isSame ? "all alike" : "all unlike", 50, 51, 14, { fill: DESIRE }),
    points
      .slice(1)
      .map((value, index) => [
        label(index + 2, 17 + 22 * index, 71, 11, { fill: "#6a655a" }),
        label(value, 17 + 22 * index, 89, 17, { fill: DESIRE, "font-weight": 700 }),
      ]),
    stroke("M9 78.5h82", "#d9b87c"),
    caption(isSame ? `same ${attribute}` : `different ${attribute}s`, isSame ? 13.5 : 11.5),
  ];
}

/** @param {Card} card */
export function face(card) {
  return card.kind === "bounty" ? bounty(card) : FACES[card.kind](card);
}

/** @param {boolean} isDesire */
export function back(isDesire) {
  const [ground, vine] = isDesire ? ["#b9854a", "#e6c595"] : ["#3f7359", "#86b596"];
  const leaves = range(8).map((index) =>
    path("M0-22C-9-29-6-38 0-43 6-38 9-29 0-22z", vine, { transform: `rotate(${45 * index})` }),
  );
  return blank(
    ground,
    at(50, 64, leaves, disc(0, 0, 18, PAPER), label("?", 0, 1, 25, { fill: ground, "font-weight": 700 })),
  );
}

/** @param {Card} card */
function bounty({ symbols }) {
  return group(
    box(BOUNTY.width, BOUNTY.height, PAPER, { stroke: "#b98f45", "stroke-width": 2 }),
    symbols.map((name, slot) =>
      at(28 + 47 * slot, 24, scaled(1.05, symbol(name)), label(name, 0, 26, 11, { "font-weight": 500 })),
    ),
  );
}

/** A card in a sentence, with what it scores. @param {Card} card @param {any} points The catalogue's. */
export function explain(card, points) {
  const more = {
    arrangement: `\nScores ${points.arrangement.slice(1).join(" / ")} for 1 / 2 / 3 of these, each on a different flower of yours.`,
    sculpture: `\nThe most sculptures score ${points.sculpture.slice(0, 3).join(" / ")} for first / second / third place.`,
    desire: "\nScores for your flowers at the end of the game.",
    bounty: `\nHave all three on different flowers at the end of day 1 / 2 / 3 to score ${points.bounty.join(" / ")}.`,
  }[card.kind];
  return card.text + (more ?? "");
}
