/** What the position editor offers for each place. */

import { centred, seatMark } from "../../lib/art.js";
import { range } from "../../lib/basics.js";
import { cardPicture, rewardPicture, soloWords } from "./cards.js";
import { words } from "./effects.js";
import { sides } from "./places.js";
import { COLOURS, die, tile } from "./symbols.js";

/** @import {Choice, Scene} from "../contract.js" */

/** @param {Scene} scene @param {string[]} kinds @returns {() => Choice[]} */
export function cardChoices(scene, ...kinds) {
  const isSmall = scene.names.length <= 2;
  return () =>
    Object.entries(scene.catalogue.cards)
      .filter(([, card]) => kinds.includes(card.kind) && !(card.diamond && isSmall))
      .map(([value, card]) => ({
        value,
        text: card.kind === "solo" ? soloWords(card) : card.text,
        picture: cardPicture(scene, card),
      }));
}

export function tileChoices() {
  return COLOURS.map((colour) => ({ value: colour, text: colour, picture: centred(26, tile(colour)) }));
}

/** @param {string} [colour] That of a bridge, whose last die needs an empty end beside it. @returns {Choice[]} */
export function dieChoices(colour) {
  const faces = range(6).map((i) => ({
    value: i + 1,
    text: `a ${i + 1}`,
    picture: centred(44, die(colour ?? "wood", i + 1)),
  }));
  return colour ? [...faces, { value: 0, text: "an empty end, beside a last die" }] : faces;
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

export function gardenChoices() {
  return COLOURS.flatMap((colour) =>
    ["plant", "stone"].map((kind) => ({ value: `${colour}-${kind}`, text: `the ${colour} ${kind} garden` })),
  );
}

export function placeChoices() {
  return ["left", "middle", "right"].map((value) => ({ value, text: `the ${value} place` }));
}

/** @param {Scene} scene */
export function sideChoices(scene) {
  return sides(scene).map(({ key, seat, name }) => ({
    value: key,
    text: name,
    picture: centred(30, seatMark(seat)),
  }));
}
