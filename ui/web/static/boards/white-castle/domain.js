/** The panels of the sides: a player's domain and holdings, or the solo rival and its deck. */

import { at, box, canvas, group, iconCount, label, scaled, seatHeading, seatName } from "../../lib/art.js";
import { counted, range, sum } from "../../lib/basics.js";
import { html } from "../../lib/dom.js";
import { blank, boxFace, isDark, SOLO, soloFace, soloWords } from "./cards.js";
import { effect, explain, glyph, words } from "./effects.js";
import { caption, dieSpace, heldDie, openMoves, placings, spaceWords, spot, told } from "./places.js";
import { COLOURS, die, figureAtHome, icon, tile } from "./symbols.js";

/** @import {Scene} from "../contract.js" */
/** @import {Side} from "./places.js" */

const [WIDTH, ROW] = [456, 40];
const FIGURES = ["courtier", "gardener", "warrior"];
const ROW_GROUNDS = ["#fbdccf", "#d9d9de", "#f3f0e6"];

/** The field, its icon, and what it is for. */
const HOLDINGS = [
  ["points", "vp", "Points gained in play"],
  ["coins", "coin", "Coins pay for low dice and the gate"],
  ["seals", "seal", "Daimyo seals, 5 at most. One is worth a coin, and two a resource"],
  ["food", "food", "Food sends gardeners, 7 at most"],
  ["iron", "iron", "Iron sends warriors, 7 at most"],
  ["pearl", "pearl", "Pearl lets courtiers climb, 7 at most"],
];

/** @param {Scene} scene @param {Side} side */
export function holdings(scene, { key, has }) {
  const counts = HOLDINGS.slice(0, key === "rival" ? 2 : 6).map(([field, sign, text]) => {
    const amount = has[field] ?? 0;
    const node = iconCount(28, icon(sign), amount, { "data-holding": field });
    node.classList.toggle("nil", !amount);
    return scene.editable(scene.tip(node, `${text}: ${amount}.`), `${key}.${field}`);
  });
  return html("span", { class: "holdings" }, counts);
}

/** @param {Scene} scene @param {Side} side */
export function panel(scene, side) {
  const parts =
    side.key === "rival"
      ? [
          html(
            "h3",
            {},
            seatName(side.seat, side.name),
            html("span", { class: "extras" }, holdings(scene, side)),
          ),
          rival(scene, side),
        ]
      : [seatHeading(scene, side.seat, holdings(scene, side)), domain(scene, side)];
  return html("section", { class: "seat-panel", "data-side": side.key }, parts);
}

/** How many courtiers, gardeners and warriors have left the domain. @param {Side} side */
function sent({ has }) {
  return [sum(has.courtiers), has.gardeners?.length ?? 0, sum(has.warriors)];
}

/** @param {Scene} scene @param {Side} side */
function domain(scene, side) {
  const card = scene.catalogue.cards[side.has.card];
  const cardArea = scene.editing && at(270, 2, box(84, 3 * ROW - 6, "transparent"));
  return canvas(
    WIDTH,
    3 * ROW - 2,
    range(3).map((index) => at(0, ROW * index, row(scene, side, index, card))),
    cardArea && scene.editable(cardArea, `${side.key}.card`),
    at(362, 0, lanternArea(scene, side)),
  );
}

/** @param {Scene} scene @param {Side} side @param {number} index @param {import("./cards.js").Card | undefined} card */
function row(scene, side, index, card) {
  const [colour, kind, gone] = [COLOURS[index], FIGURES[index], sent(side)[index]];
  /** @type {string[]} */
  const rewards = scene.catalogue.domain[colour];
  const slots = rewards.map((reward, slot) => {
    if (slot <= gone) return at(80 + 34 * slot, 19, glyph(reward));
    const covered = group(at(8, -8, scaled(0.56, glyph(reward))));
    return at(
      78 + 34 * slot,
      20,
      told(
        scene,
        `When this ${kind} leaves, the row also gives ${words(reward)}.`,
        covered,
        at(-4, 3, scaled(0.92, figureAtHome(kind, side.seat))),
      ),
    );
  });
  const printed = card?.rows?.[index];
  const isLight = card?.boxes?.some(
    (/** @type {string} */ each) => !isDark(each) && words(each) === words(printed),
  );
  const own = placings("domain", [colour]);
  const isLatest = scene.lastTurn?.seat === side.seat;
  const tokens = scene.actor === side.seat ? [...own, `row:${colour}`] : [];
  const lying = side.has.dice?.includes(colour) ? die(colour) : null;
  const space = dieSpace(scene, "domain", [], { tokens: lying ? (isLatest ? own : []) : tokens, lying });
  const held = openMoves(scene, tokens).length ? heldDie(scene) : null;
  const isPriced = held && held.value !== scene.catalogue.values.domain; // the coins take the tile's place
  const uncovered = at(0, 0, at(64, 2, box(204, ROW - 6, "transparent")), slots);
  return spot(
    scene,
    tokens,
    `The ${colour} row gives ${words(rewards.slice(0, gone + 1).join("+"))}${printed ? `, then its box of the card: ${explain(printed)}` : "."} ${lying ? "It holds a die." : spaceWords(scene, "domain", [])}`,
    box(356, ROW - 2, ROW_GROUNDS[index], { rx: 7, stroke: "#0002" }),
    !isPriced && at(51, 19, tile(colour)),
    at(21, 19, scene.editable(space, `${side.key}.dice`)),
    kind === "gardener" ? scene.editable(uncovered, `${side.key}.figures`) : uncovered,
    at(272, 3, printed ? boxFace(isLight ? printed : `[${printed}]`, 80, 32) : blank(80, 32)),
  );
}

/** @param {Scene} scene @param {Side} side */
function lanternArea(scene, { key, has }) {
  /** @type {string[]} */
  const rewards = (has.lantern ?? []).map(
    (/** @type {string} */ entry) => scene.catalogue.cards[entry]?.lantern ?? entry,
  );
  const lines = range(Math.ceil(rewards.length / 3)).map((i) => rewards.slice(3 * i, 3 * i + 3).join("+"));
  const node = told(
    scene,
    `The lantern gives ${words(rewards.join("+"))}. It grows with each card that a courtier replaces.`,
    box(94, 3 * ROW - 2, "#fdeac2", { rx: 7, stroke: "#e2bd72" }),
    at(17, 19, icon("lantern")),
    caption("Lantern", 61, 19),
    lines.map((text, i) =>
      at(46, (lines.length > 2 ? 48 : 56) + (lines.length > 2 ? 27 : 34) * i, effect(text, 88)),
    ),
  );
  return scene.editable(node, `${key}.lantern`);
}

/** @param {Scene} scene @param {Side} side */
function rival(scene, side) {
  const [deck, turned] = [scene.position["solo-deck"] ?? [], scene.position["solo-turned"] ?? 0];
  const name = scene.catalogue["solo-is-stand-in"] ? "Stand-in deck" : "Solo deck";
  /** @param {string} id @param {string} text */
  const shown = (id, text) => {
    const card = scene.catalogue.cards[id];
    return card ? told(scene, `${text} ${soloWords(card)}`, soloFace(card)) : blank(SOLO.width, SOLO.height);
  };
  const home = FIGURES.map((kind, index) => {
    const left = Math.max(0, 5 - sent(side)[index]);
    const node = told(
      scene,
      `The rival has ${counted(left, kind)} left.`,
      box(146, ROW - 2, "#eee8d8", { rx: 7 }),
      range(left).map((i) => at(19 + 27 * i, 21, figureAtHome(kind, side.seat))),
    );
    return at(0, ROW * index, kind === "gardener" ? scene.editable(node, "rival.figures") : node);
  });
  const [latest, top] = [turned ? deck[turned - 1] : deck[8], deck[turned]];
  return canvas(
    WIDTH,
    3 * ROW - 2,
    home,
    caption("Last turned over", 228, 12),
    at(164, 28, scaled(1.1, shown(latest, "The card that the rival turned over last."))),
    label(name, 380, 12, 12, { class: "caption" }),
    scene.editable(
      at(
        310,
        26,
        scaled(
          1.22,
          shown(
            top,
            `The top card of the ${name.toLowerCase()}. The rival turns it over next, and the card beneath names its die.`,
          ),
        ),
      ),
      "solo-deck",
    ),
  );
}
