/** Costs, placement rules and abilities as lines of icons. */

import { at, label, scaled } from "../../lib/art.js";
import * as icons from "./symbols.js";

/** @import {Child} from "../../lib/dom.js" */
/** @import {Glyph} from "../../lib/glyphs.js" */
/** @import {Form} from "./cards.js" */

/** @param {Child} node @returns {Glyph} */
export const glyph = (node, width = 20) => [node, width];

/** @param {string | number} text */
function word(text, size = 13) {
  return glyph(label(text, 0, 0, size, { "font-weight": 700 }), 0.6 * size * `${text}`.length + 3);
}

/** @param {string} letters */
export function goods(letters) {
  return [...letters].map((letter) => glyph(icons.good(letter), 19));
}

/** @param {string} name @returns {Glyph} */
function term(name) {
  if (name === "wild") return glyph(icons.rainbow());
  if (name in icons.COATS) return glyph(icons.coat(name));
  if (name === "male" || name === "female") return glyph(icons.sex(name === "male" ? "m" : "f"), 18);
  if (name === "any") return glyph(icons.head("#f3e6cf"), 18);
  if (name === "hutch") return glyph(icons.hutch());
  if (name === "logo") return word("logo", 10);
  if (name.startsWith("vp"))
    return glyph([icons.head("#f3e6cf"), at(5, 4, scaled(0.7, icons.points(name[2])))], 22);
  return glyph(["now", "growth", "end"].includes(name) ? icons.time(name) : icons.logo(name));
}

/** @param {Glyph[][]} parts @param {() => Glyph} between */
function joined(parts, between) {
  return parts.flatMap((part, index) => (index ? [between(), ...part] : part));
}

/** @param {string[][]} alternatives */
function filter(alternatives) {
  return joined(
    alternatives.map((terms) => terms.map(term)),
    () => glyph(label("/", 0, 0, 12), 5),
  );
}

/** @param {Form} form */
export function rule({ name, number, filters }) {
  if (name === "no") return [glyph(icons.ban(), 16), ...filter(filters[0])];
  const lead = name === "only" ? word("only", 10) : word(name === "max" ? `≤${number}` : `${number}+`, 12);
  return [lead, ...filter(filters[0])];
}

/** The form with "this card's colour" spelled out. @param {Form} form @param {string} colour @returns {Form} */
export function inColour(form, colour) {
  const named = (/** @type {string[]} */ terms) => terms.map((name) => (name === "same" ? colour : name));
  return { ...form, filters: form.filters.map((alternatives) => alternatives.map(named)) };
}

/** @param {Form} form @returns {Glyph[]} */
export function ability(form) {
  const score = () => glyph(icons.points(form.value), 18);
  const times = () => word("×", 12);
  const where = () => glyph(icons.map(form.scope || form.place), 23);
  const what = () => [...joined(form.filters.map(filter), () => word("+", 10)), where()];
  const some = () => [...(form.every > 1 ? [word(form.every)] : []), ...goods(form.kind)];
  const crate = () => glyph(icons.crate(form.number), 23);
  /** @type {Record<string, () => Glyph[]>} */
  const forms = {
    gain: () => [word("+"), ...goods(form.goods)],
    each: () => [...goods(form.goods), times(), ...what()],
    swap: () => [...goods(form.price), glyph(icons.arrow(), 14), ...goods(form.goods)],
    per: () => [score(), times(), ...what()],
    if: () => [score(), word("if", 10), word(`${form.number}+`, 12), ...what()],
    none: () => [score(), word("if", 10), glyph(icons.ban(), 16), ...what()],
    sets: () => [score(), times(), ...what()],
    colours: () => [score(), times(), glyph(icons.rainbow()), where()],
    at: () => [score(), word("at", 10), where()],
    store: () => [score(), times(), ...some(), crate()],
    storeset: () => [score(), times(), ...goods("HCP"), crate()],
    stock: () => [score(), times(), ...some(), glyph(icons.sack())],
  };
  return forms[form.name]?.() ?? [];
}
