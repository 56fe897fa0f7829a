/** What the areas of the board share: the sides, things to click, spaces for dice, and groups of figures. */

import { at, box, group, INK, label, scaled, seatMark } from "../../lib/art.js";
import { capitalized, counted } from "../../lib/basics.js";
import { inLine } from "../../lib/glyphs.js";
import { seatKey } from "../../lib/seats.js";
import { tag } from "./effects.js";
import { COLOURS, die, figure, icon, VERMILION } from "./symbols.js";

/** @import {Child} from "../../lib/dom.js" */
/** @import {Scene} from "../contract.js" */
/** @import {Glyph} from "../../lib/glyphs.js" */
/** @typedef {{key: string, seat: number, name: string, has: any}} Side `has` is its part of the position. */

export const AREA_WIDTH = 480;

const DIE_MOVE = /^(left|right)-(coral|black|white):(.+)$/;

/** The players, and then the solo rival. @param {Scene} scene @returns {Side[]} */
export function sides({ names, position }) {
  const keys = names.length === 1 ? ["p1", "rival"] : names.map((_, seat) => seatKey(seat));
  return keys.map((key, seat) => ({ key, seat, name: names[seat] ?? "Rival", has: position[key] ?? {} }));
}

/** The sides as a field of the position lists them, such as `order`. @param {Scene} scene @param {string} field */
export function sidesBy(scene, field) {
  const listed = scene.position[field] ?? [];
  return sides(scene).sort((a, b) => listed.indexOf(a.key) - listed.indexOf(b.key));
}

/** The moves that a click on a target would play now. @param {Scene} scene @param {string[]} tokens */
export function openMoves({ moves, picked }, tokens) {
  return moves.filter(
    ({ token }) => tokens.includes(token) && (picked ? picked.includes(token) : !DIE_MOVE.test(token)),
  );
}

/**
 * A target whose tooltip says what a click on it does, and otherwise what it is.
 * @param {Scene} scene @param {string[]} tokens @param {string} text @param {Child[]} children
 */
export function spot(scene, tokens, text, ...children) {
  const node = group(children);
  const offered = openMoves(scene, tokens).map((move) => `${capitalized(move.text)}.`);
  // The tooltip of a part would hide that of the move.
  for (const part of offered.length ? node.querySelectorAll("[data-tip]") : []) {
    for (const name of ["data-tip", "tabindex", "role", "aria-label"]) part.removeAttribute(name);
  }
  return scene.tip(scene.target(node, tokens), offered.join(" ") || text);
}

/** Puts the node's hint badge at x, y, in the node's own units. @param {number} x @param {number} y @param {SVGGElement} node */
export function badgeAt(x, y, node) {
  node.dataset.badge = `${x} ${y}`;
  return node;
}

/** A group with a tooltip. @param {Scene} scene @param {string} text @param {Child[]} children */
export function told(scene, text, ...children) {
  return scene.tip(group(children), text);
}

/** The tokens that put a die on a space. @param {string} space */
export function placings(space, colours = COLOURS) {
  return colours.flatMap((colour) => [`left-${colour}:${space}`, `right-${colour}:${space}`]);
}

/** The die that was clicked and awaits its space. @param {Scene} scene */
export function heldDie({ picked, position }) {
  const [, end, colour] = DIE_MOVE.exec(picked?.[0] ?? "") ?? [];
  return colour ? { colour, value: position[colour].dice.at(end === "left" ? 0 : -1) } : null;
}

/** Names an end die in such a way that it glides to its space. @param {Scene} scene @param {string} end @param {string} colour */
export function dieKey(scene, end, colour, taken = 0) {
  return `${end}-${colour}-${(scene.position[colour]?.dice ?? []).filter(Boolean).length + taken}`;
}

/** The latest turn's die, if it went to this space. @param {Scene} scene @param {string[]} tokens */
function arrival(scene, tokens) {
  const { moves = [], seat = null } = scene.lastTurn ?? {};
  const [, end, colour] = DIE_MOVE.exec(moves.find((token) => tokens.includes(token)) ?? "") ?? [];
  return colour && seat !== null ? { seat, key: dieKey(scene, end, colour, 1) } : null;
}

/**
 * A space for dice around the origin. While a die is held, it shows the coins that it would gain or cost here.
 * @param {Scene} scene @param {string} space @param {number[]} dice
 * @param {{tokens?: string[], lying?: SVGElement | null}} [own] For a domain row: its tokens, and its die.
 */
export function dieSpace(scene, space, dice, { tokens = placings(space), lying = null } = {}) {
  const [value, held, last] = [scene.catalogue.values[space], heldDie(scene), arrival(scene, tokens)];
  const pile = lying
    ? [lying]
    : dice.map((pips, i) => at(0, 7 * (dice.length - 1 - 2 * i), die("wood", pips)));
  if (last && pile.length) scene.moving(pile[pile.length - 1], last.key);
  const coins = held && openMoves(scene, tokens).length ? held.value - (dice.at(-1) ?? value) : 0;
  return group(
    at(
      -17,
      -17,
      box(34, 34, "#ffffffa0", {
        rx: 7,
        stroke: "#6d6350",
        "stroke-width": 1.4,
        "stroke-dasharray": "4 2.5",
      }),
    ),
    label(value, 0, 0, 19, { fill: "#6d6350", "font-weight": 700 }),
    pile,
    last && space !== "domain" && at(-14, -17, scaled(0.7, seatMark(last.seat))),
    coins !== 0 && coinChange(coins, space === "domain"),
  );
}

/** @param {number} coins @param {boolean} isTight */
function coinChange(coins, isTight) {
  const amount = coins > 0 ? tag(`+${coins}`, "#22693f") : tag(`−${-coins}`, VERMILION);
  return at(isTight ? 26 : 0, isTight ? 0 : 22, at(-9, 0, scaled(0.75, icon("coin"))), at(0, -7, amount));
}

/** @param {Scene} scene @param {string} space @param {number[]} dice */
export function spaceWords(scene, space, dice) {
  const covered = dice.length ? `A ${dice.at(-1)} lies here.` : `Value ${scene.catalogue.values[space]}.`;
  return `${covered} A higher die gains the difference in coins, and a lower one pays it.`;
}

/**
 * The figures of all sides in one place, in a line around the origin.
 * @param {Scene} scene @param {"courtier" | "warrior"} kind @param {number} index Its place in the side's counts.
 * @param {number} room
 */
export function crowd(scene, kind, index, room) {
  const groups = sides(scene).flatMap(({ key, seat, name, has }) => {
    const count = has[`${kind}s`]?.[index] ?? 0;
    if (!count && !scene.editing) return [];
    const node = told(
      scene,
      `${name}: ${counted(count, kind)} here.`,
      figure(kind, seat),
      count !== 1 && times(count),
    );
    if (!count) node.setAttribute("opacity", "0.45");
    scene.editable(node, `${key}.figures`);
    return [/** @type {Glyph} */ ([at(count === 1 ? 0 : -8, 0, node), count === 1 ? 28 : 44])];
  });
  return inLine(groups, room);
}

/** @param {number} count */
function times(count) {
  const halo = { stroke: "#fff", "stroke-width": 3, "paint-order": "stroke", "stroke-linejoin": "round" };
  return label(`×${count}`, 20, 5, 12.5, { fill: INK, "font-weight": 700, ...halo });
}

/** A small heading on the board. @param {string} text @param {number} x @param {number} y */
export function caption(text, x, y, anchor = "middle") {
  return label(text, x, y, 12, { fill: "#5a5344", "text-anchor": anchor, class: "caption" });
}
