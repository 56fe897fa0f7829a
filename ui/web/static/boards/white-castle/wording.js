/** The engine's words without the ids, which are printed on no card. */

import { rivalAction, SPACE_NAMES } from "./cards.js";

/** @import {Card} from "./cards.js" */

/** @param {string} text @param {any} catalogue */
export function reword(text, { cards }) {
  /** @param {RegExp} pattern Its first group is an id. @param {(card: Card) => string} words @returns {(text: string) => string} */
  const replacing = (pattern, words) => (old) =>
    old.replace(pattern, (all, id) => (cards[id] ? words(cards[id]) : all));
  return [
    replacing(/(?<=pair \d), ([\w-]+) with/g, () => " with"),
    replacing(/(?<=turn )([\w-]+)(?= of )/g, () => "a card"),
    replacing(/([\w-]+)(?= names the )/g, (card) => `the next${twinNote(card, cards)}`),
    replacing(
      /(?<=show )([\w-]+) \([^)]*\)/g,
      (card) => `the card for the ${card.position} ${card.colour} die${twinNote(card, cards)}`,
    ),
    replacing(/(?<=deal )([\w-]+) \([^)]*\)/g, (card) => `“${card.text}”`),
    replacing(/(?<=(?:take|discard) )([\w-]+)(?= \()/g, () => "the card"),
    replacing(/([\w-]+)(?= appears | is left out)/g, (card) => `“${card.text}”`),
  ].reduce((old, change) => change(old), text);
}

/** What tells a solo card from another that names the same die. @param {Card} card @param {Record<string, Card>} cards */
function twinNote(card, cards) {
  const twins = Object.values(cards).filter(
    (each) => each.colour === card.colour && each.position === card.position,
  );
  const actions = card.actions.map((/** @type {string} */ word) => rivalAction(word).text);
  return twins.length > 1 ? ` (${SPACE_NAMES[card.space]}; ${actions.join(", ")})` : "";
}
