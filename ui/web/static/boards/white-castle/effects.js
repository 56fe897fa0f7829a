/** An effect such as `seal1>courtier`, as a row of icons and in words. */

import { at, box, group, INK, label, path } from "../../lib/art.js";
import { capitalized, counted } from "../../lib/basics.js";
import { inLine } from "../../lib/glyphs.js";
import { icon, VERMILION } from "./symbols.js";

/** @import {Glyph} from "../../lib/glyphs.js" */

/** @type {Record<string, string>} */
const NOUNS = { coin: "coin", seal: "seal", vp: "point", time: "step", any: "resource" };

/** The name and the meaning of each effect that is no plain gain. @type {Record<string, [string, string]>} */
const ACTIONS = {
  lantern: ["lantern", "gain all that lies in your lantern area"],
  well: ["well", "gain 1 seal and the rewards of both well tiles"],
  courtier: ["courtier", "send one to the gate for 2 coins, climb for pearl, or both"],
  gardener: ["gardener", "send one to a garden for food"],
  warrior: ["warrior", "send one to a yard for iron"],
  principal: ["any figure", "send a courtier, a gardener or a warrior"],
  domain: ["domain", "use one of your rows without a die"],
  light: ["light box", "use any light box in the castle"],
  "tile:any": ["any box", "use any box of the five rooms"],
  "tile:coral": ["coral box", "use a box beside a coral tile"],
  "tile:black": ["black box", "use a box beside a black tile"],
  "tile:white": ["white box", "use a box beside a white tile"],
};

/** @param {string} effect */
function parse(effect) {
  const [rest, price] = effect
    .toLowerCase()
    .replace(/[\s[\]]/g, "")
    .split(">")
    .reverse();
  return { price, parts: rest.split("+").filter(Boolean) };
}

/** `food2` as food and 2. @param {string} word @returns {[string, number]} */
function split(word) {
  const name = word.replace(/\d+$/, "");
  return [name, Number(word.slice(name.length))];
}

/** @param {string} word */
function partWords(word) {
  const [name, amount] = split(word);
  if (!amount) return ACTIONS[name]?.[0] ?? name;
  return name in NOUNS ? counted(amount, NOUNS[name]) : `${amount} ${name}`;
}

/** @param {string} effect */
export function words(effect) {
  const { price, parts } = parse(effect);
  return (parts.map(partWords).join(" + ") || "nothing") + (price ? ` for ${partWords(price)}` : "");
}

/** The words, and what the actions among them mean. @param {string} effect */
export function explain(effect) {
  const meanings = parse(effect).parts.flatMap((word) => (word in ACTIONS ? [ACTIONS[word][1]] : []));
  return `${capitalized(words(effect))}${meanings.length ? ` (${meanings.join("; ")})` : ""}.`;
}

/** A small number at an icon's foot. @param {string | number} text @param {string} [colour] */
export function tag(text, colour = INK) {
  const width = 7 + 6.5 * `${text}`.length;
  return at(
    8,
    7,
    at(-width / 2, -7, box(width, 14, colour, { rx: 7, stroke: "#fff" })),
    label(text, 0, 0, 11.5, { fill: "#fff", "font-weight": 700 }),
  );
}

/** @param {number} amount */
export function points(amount) {
  return group(
    icon("vp"),
    label(amount, 0, -2.5, amount > 9 ? 11 : 13, { fill: "#fff", "font-weight": 700 }),
  );
}

/** What must be paid, with a minus. @param {string} name @param {number} amount */
export function cost(name, amount) {
  return group(icon(name), tag(`−${amount}`, VERMILION));
}

/** @param {string} word */
export function glyph(word) {
  const [name, amount] = split(word);
  return name === "vp" ? points(amount) : group(icon(name), amount > 1 && tag(amount));
}

/** @param {string} [colour] @returns {Glyph} */
export function arrow(colour = INK) {
  return [path("M-3-5 3 0-3 5z", colour), 11];
}

/** @param {string} text @param {string} [ink] @returns {Glyph[]} */
export function glyphs(text, ink) {
  const { price, parts } = parse(text);
  /** @type {Glyph[]} */
  const paid = price ? [[cost(...split(price)), 33], arrow(ink)] : [];
  return [...paid, ...parts.map((word) => /** @type {Glyph} */ ([glyph(word), 30]))];
}

/** @param {string} text @param {number} room @param {string} [ink] */
export function effect(text, room, ink) {
  return inLine(glyphs(text, ink), room);
}
