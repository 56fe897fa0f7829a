/** Small pictures of cards, and what the editor offers for a place. */

import { canvas, label, mounted } from "../../lib/art.js";
import { BOUNTY, back, face, HEIGHT, WIDTH } from "./cards.js";

/** @import {Choice, Scene} from "../contract.js" */
/** @import {Card} from "./cards.js" */

export const GARDEN_KINDS = ["flower", "arrangement", "sculpture"];

/** @param {Card} card @param {string} [caption] */
export function cardPicture(card, caption) {
  const { width, height } = card.kind === "bounty" ? BOUNTY : { width: WIDTH, height: HEIGHT };
  const below = caption && label(caption, width / 2, height + 13, 20);
  return mounted({ width, height: height + (caption ? 26 : 0) }, face(card), below);
}

/** @param {Scene} scene @param {string[]} kinds @returns {Choice[]} */
export function cardChoices(scene, kinds) {
  return Object.values(scene.catalogue.cards)
    .filter((card) => kinds.includes(card.kind))
    .map((card) => ({ value: card.id, card: card.id, text: card.text, picture: cardPicture(card) }));
}

/** A stone stays where it is, unless the choice is about the stone. @param {Scene} scene @param {boolean} isDesire @param {string} written @returns {Choice[]} */
export function cellChoices(scene, isDesire, written) {
  const [content, mark] = [written.replace("*", ""), written.endsWith("*") ? "*" : ""];
  const cards = [
    { value: "?", text: "a face-down card", picture: canvas(WIDTH, HEIGHT, back(isDesire)) },
    ...cardChoices(scene, isDesire ? ["desire"] : GARDEN_KINDS),
  ];
  const crows = scene.position.crow
    ? [
        { value: "crow1", text: "1 crow stone" },
        { value: "crow2", text: "2 crow stones" },
      ]
    : [];
  return [
    { value: "-", text: "taken" },
    mark ? { value: content, text: "remove the stone" } : { value: `${content}*`, text: "put a stone on it" },
    ...crows,
    ...cards.map((choice) => ({ ...choice, value: choice.value + mark })),
  ];
}
