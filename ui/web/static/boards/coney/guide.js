/** How to play Coney. */

import { at, canvas, centred, scaled } from "../../lib/art.js";
import { strip, widthOf } from "../../lib/glyphs.js";
import { explain, face, framed, HEIGHT, hutchCard, vacancy, WIDTH } from "./cards.js";
import { glyph, rule } from "./formulas.js";
import * as icons from "./symbols.js";

/** @import {Child} from "../../lib/dom.js" */
/** @import {Glyph} from "../../lib/glyphs.js" */
/** @import {Figure, Guide} from "../contract.js" */
/** @import {Card} from "./cards.js" */

/** @param {Child} drawing @param {string} caption @returns {Figure} */
const sign = (drawing, caption) => [centred(24, drawing), 32, caption];
/** @param {Glyph[]} glyphs @param {string} caption @returns {Figure} */
const signs = (glyphs, caption) => [strip(glyphs, 24), 1.3 * widthOf(glyphs), caption];
/** @param {string} name @param {number} number @param {string} whom */
const placing = (name, number, whom) => rule(/** @type {any} */ ({ name, number, filters: [[[whom]]] }));

/** @type {Guide} */
export function guide({ cards, stores }) {
  /** @type {Card[]} */
  const deck = Object.values(cards);
  const example = deck.find((card) => card.rules.length && card.when && card.trade && card.sex) ?? deck[0];
  const coats = Object.keys(icons.COATS).filter(
    (colour) => colour !== "wild" && deck.some((card) => card.colour === colour),
  );
  return [
    {
      title: "The aim",
      text: [
        "Each player builds a farm of 3 by 3 rabbit cards. When one farm is full, the round is finished, and the most victory points (VP) win.",
        "Each card must share a side with an earlier one. A farm may grow in any direction until it is three wide and three high: a half-size cell is a side to which it can still grow.",
      ],
      figures: [[farm(deck[0]), 200, "The second card may go on any side of the first."]],
    },
    {
      title: "Your turn: one action",
      text: [
        "Restock: discard any cards, and draw back to four from the deck or the market. You may then move up to two cards to your reserve, where they wait face up to be placed, and draw again. Last, take any 2 resources.",
        "Play: place up to two rabbits from your hand or reserve and pay for them, or build one hutch. Trade is a Play in which you first give up rabbits of your farm for their rewards.",
        "Growth: use every ability with a sprout, and then store one resource on each card with a crate, if you like. After any action you keep at most four cards in your hand.",
      ],
    },
    {
      title: "Reading a card",
      text: [
        "The cost is at the top left, and the placement rules are the white labels below it. The shield has the VP, with the sex beneath. Then come what a trade gives and the ability. An eye marks a hand card that everyone saw being taken.",
      ],
      figures: [
        [framed(face(example)), 120, explain(example, stores)],
        sign(icons.good("H"), "Hay. Any two resources replace a named one."),
        sign(icons.good("C"), "A carrot."),
        sign(icons.good("P"), "A pellet."),
        sign(icons.good("A"), "Any resource."),
        sign(icons.good("D"), "A card from the deck."),
        sign(icons.good("M"), "A card from the deck or the market."),
        sign(icons.exchange(), "What you get for trading the rabbit away."),
        signs([glyph(icons.sex("m")), glyph(icons.sex("f"))], "Male and female."),
        signs(
          coats.map((colour) => glyph(icons.coat(colour))),
          `The colours: ${coats.join(", ")}.`,
        ),
      ],
    },
    {
      title: "Placement rules",
      text: [
        "A rabbit's rules concern the cards that share a side with it. A new rabbit must suit its own rules, and those of its neighbours. The table lights only the cells that do.",
      ],
      figures: [
        signs(placing("no", 0, "black"), "No black rabbit beside it."),
        signs(placing("max", 1, "male"), "At most one male beside it."),
        signs(placing("min", 1, "female"), "At least one female beside it."),
        signs(placing("only", 0, "white"), "Only white rabbits beside it."),
        sign(icons.rainbow(), "A wild rabbit passes for any colour in these rules."),
        [
          framed(hutchCard()),
          48,
          "A hutch is any card face down. It costs any 2 resources, scores nothing, and fits anywhere. Any rabbit fits beside it, unless the hutch option is “self”.",
        ],
      ],
    },
    {
      title: "Abilities",
      text: ["They stand at the foot of a card. Point at a card, or touch and hold it, to have it in words."],
      figures: [
        sign(icons.time("now"), "Works once, when the card is placed."),
        sign(icons.time("growth"), "Works at every Growth."),
        sign(icons.time("end"), "A coupon: it scores at the end."),
        sign(icons.map("adj"), "The dark squares show where an ability looks, seen from the ring."),
        sign(icons.crate(0), "It scores for the resources that you store on it."),
      ],
    },
    {
      title: "Scoring",
      text: [
        "Add the VP of your rabbits and of their coupons. Every 3 resources in your stock give 1 VP, and each card left in your reserve costs 2. A tie goes to the larger stock.",
      ],
      figures: [
        signs(
          Object.keys(stores).map((store) => glyph(icons.logo(store), 23)),
          "Three, four or five logos of one store give 2, 4 or 6 VP.",
        ),
      ],
    },
    {
      title: "For your first game",
      text: [
        "Place cheap rabbits with a sprout first, so that a Growth brings more than a Restock. Save up to place two rabbits in one turn. Put strict rabbits where they will have few neighbours, and watch how near the other farms are to nine cards.",
      ],
    },
  ];
}

/** @param {Card} card */
function farm(card) {
  /** @param {number} column @param {number} row @param {Child} drawing */
  const cell = (column, row, drawing) => at((WIDTH + 8) * column + 4, (HEIGHT + 8) * row + 4, drawing);
  const cells = [
    cell(1, 1, face(card)),
    ...[0, 2].flatMap((i) => [cell(i, 1, vacancy()), cell(1, i, vacancy())]),
  ];
  return canvas(1.5 * (WIDTH + 8), 1.5 * (HEIGHT + 8), scaled(0.5, cells));
}
