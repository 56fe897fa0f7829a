/** The engine names cards by ids and cells by numbers, which this board does not show. */

import { goodsText, looks } from "./cards.js";

/** A word, and after it perhaps the start of a card's description: `R08 (white male, 3 VP, PP)`. */
const MENTION = /([\w-]+)(?: \([a-z ]+, \d VP, [^;()]*(\)|; ))?/g;
/** The floating grid shows no numbers. */
const COORDINATES = / \(row \d, column \d\)/g;

/** @type {NonNullable<import("../contract.js").Board["reword"]>} */
export function reword(text, { cards }) {
  return text.replace(COORDINATES, "").replace(MENTION, (whole, word, end) => {
    if (!Object.hasOwn(cards, word)) return whole.replace(/^p([1-4])$/, "player $1");
    const card = cards[word];
    const name = `the ${card.vp ? `${card.vp}-VP ` : ""}${looks(card)}`;
    return end === "; " ? `${name} (costs ${goodsText(card.cost)}; ` : name;
  });
}
