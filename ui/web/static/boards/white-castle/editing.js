/** What the position editor offers for each place. */

import { at, canvas, centred, label, scaled, seatMark } from "../../lib/art.js";
import { range } from "../../lib/basics.js";
import { cardPicture, rewardPicture, soloWords } from "./cards.js";
import { words } from "./effects.js";
import { COLOURS, die, figure, tile } from "./symbols.js";

/** @import {Choice, Scene} from "../contract.js" */
/** @import {Side} from "./places.js" */

/** @param {Scene} scene @param {string[]} kinds @returns {() => Choice[]} */
export function cardChoices(scene, ...kinds) {
  const isSmall = scene.names.length <= 2;
  return () =>
    Object.entries(scene.catalogue.cards)
      .filter(([, card]) => kinds.includes(card.kind) && !(card.diamond && isSmall))
      .map(([value, card]) => ({
        value,
        card: card.kind === "action" ? undefined : value,
        text: card.kind === "solo" ? soloWords(card) : card.text,
        picture: cardPicture(scene, card),
      }));
}

export function tileChoices() {
  return COLOURS.map((colour) => ({ value: colour, text: colour, picture: centred(26, tile(colour)) }));
}

/** A room's tiles from the top. @param {string[]} colours */
export function tileSet(colours) {
  const tiles = colours.map((colour, i) => at(28, 12 + 21 * i, scaled(1.08, tile(colour))));
  return canvas(56, 21 * colours.length + 3, tiles);
}

/** The tiles of a room show at least two colours. @param {number} count @returns {Choice[]} */
export function tileSetChoices(count) {
  return range(3 ** count)
    .map((number) => range(count).map((place) => COLOURS[Math.floor(number / 3 ** (count - 1 - place)) % 3]))
    .filter((colours) => new Set(colours).size > 1)
    .map((value) => ({ value, text: value.join(", "), picture: tileSet(value) }));
}

/** @param {string} [colour] @returns {Choice[]} */
export function dieChoices(colour = "wood") {
  return range(6).map((i) => ({
    value: i + 1,
    text: `a ${i + 1}`,
    picture: centred(44, die(colour, i + 1)),
  }));
}

/** @param {string[]} rewards */
export function rewardChoices(rewards) {
  return rewards.map((value) => ({ value, text: words(value), picture: rewardPicture(value) }));
}

/** The backs of the cards that can lie in a lantern area. @param {Scene} scene @returns {Choice[]} */
export function lanternChoices({ catalogue }) {
  const cards = Object.entries(catalogue.cards).filter(([, card]) => card.lantern);
  const backs = cards.filter(([, card]) => card.kind !== "decree").map(([, card]) => card.lantern);
  const decrees = cards
    .filter(([, card]) => card.kind === "decree")
    .map(([value, card]) => ({ value, text: `a decree for ${words(card.lantern)}` }));
  return [...rewardChoices([...new Set(backs)]), ...decrees];
}

/** Every place for a figure. @param {number} seat @returns {Choice[]} */
export function figureChoices(seat) {
  const floors = ["gate", "floor 1", "floor 2", "floor 3"].map((place, i) => [
    "courtier",
    `courtiers${i}`,
    place,
  ]);
  const yards = [5, 3, 1].map((iron, i) => ["warrior", `warriors${i}`, `${iron}-iron yard`]);
  const gardens = COLOURS.flatMap((colour) =>
    ["plant", "stone"].map((kind) => ["gardener", `${colour}-${kind}`, `${colour} ${kind}`]),
  );
  return [...floors, ...yards, ...gardens].map(([kind, value, place]) => ({
    value,
    text: `a ${kind}: ${place}`,
    picture: canvas(66, 52, at(33, 19, figure(kind, seat)), label(place, 33, 44, 11)),
  }));
}

export function placeChoices() {
  return ["left", "middle", "right"].map((value) => ({ value, text: `the ${value} place` }));
}

/** The orders of the sides. @param {Side[]} sides @param {(first: Side, next: Side) => boolean} [mayPrecede] @returns {Choice[]} */
export function orderChoices(sides, mayPrecede = () => true) {
  /** @param {Side[]} left @returns {Side[][]} */
  const orders = (left) =>
    left.length
      ? left.flatMap((first) => orders(left.filter((side) => side !== first)).map((rest) => [first, ...rest]))
      : [[]];
  return orders(sides)
    .filter((order) => order.slice(1).every((side, place) => mayPrecede(order[place], side)))
    .map((order) => ({
      value: order.map(({ key }) => key),
      text: order.map(({ name }) => name).join(", then "),
      picture: canvas(
        120,
        40,
        order.map(({ seat }, place) => at(60 + 28 * (place - (order.length - 1) / 2), 20, seatMark(seat))),
      ),
    }));
}
