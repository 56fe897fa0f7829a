/** The engine names a card by its id, which the cards here do not show. */

import { goodsText, looks } from "./cards.js";

/** A word, and after it perhaps the start of a card's description: `R08 (white male, 3 VP, PP)`. */
const MENTION = /([\w-]+)(?: \([a-z ]+, \d VP, [^;()]*(\)|; ))?/g;

/** @type {NonNullable<import("../contract.js").Board["reword"]>} */
export function reword(text, { cards }) {
  return text.replace(MENTION, (whole, word, end) => {
    if (!Object.hasOwn(cards, word)) return whole.replace(/^p([1-4])$/, "player $1");
    const card = cards[word];
    const name = `the ${card.vp ? `${card.vp}-VP ` : ""}${looks(card)}`;
    return end === "; " ? `${name} (costs ${goodsText(card.cost)}; ` : name;
  });
}
