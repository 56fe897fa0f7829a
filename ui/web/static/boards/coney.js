/** The board of Coney. */

import { at, box, canvas, disc, path, scaled, stroke } from "../lib/art.js";
import { range } from "../lib/basics.js";
import { html, useStyles } from "../lib/dom.js";
import { viewerFirst } from "../lib/seats.js";
import { back, explain, face, framed, rabbit } from "./coney/cards.js";
import { market } from "./coney/market.js";
import { seatPanel } from "./coney/seats.js";
import { good, hutch } from "./coney/symbols.js";
import { goodsPicture, turnBar } from "./coney/turn.js";

export { emptyTable, questions } from "./coney/questions.js";
export { reword } from "./coney/words.js";

/** @import {Board} from "./contract.js" */

await useStyles(new URL("coney/board.css", import.meta.url));

/** @type {Board["howToPlay"]} */
export const howToPlay = [
  [
    "A farm of nine cards",
    "Each player builds a farm of 3 by 3 cards, which may grow in any direction until it is three wide and three high; a half-size cell is a side to which it can still grow. When one farm is full, the round is finished and the most victory points (VP) win.",
  ],
  [
    "One action a turn",
    "Restock changes your cards and gives 2 resources. Play places up to two rabbits, or one hutch. Trade first gives up rabbits of your farm for their rewards, and then goes on as Play. Growth uses every ability with a sprout, and lets you store one resource on each card with a crate.",
  ],
  [
    "Reading a card",
    "The cost is at the top left, in hay, carrots and pellets; a question mark is any resource, and any two resources replace a named one. The shield has the VP, with the sex below it. The letters on the rabbit give its colour: W white, Bk black, Br brown, G grey, O orange, R red. The two arrows show what a trade gives. Point at a card, or touch it, to have it in words. An eye marks a hand card that everyone saw being taken.",
  ],
  [
    "Placement rules",
    "The white labels are a rabbit's rules for the cards that share a side with it: none of these, at most so many (≤), at least so many (+), or only these. A new rabbit must suit its own rules and those of its neighbours. A wild rabbit passes for any colour. A hutch is any card face down, costs any 2 resources, and fits anywhere; any rabbit fits beside it, unless the game was started with the hutch option on “self”.",
  ],
  [
    "Abilities",
    "At the foot of a card, a bolt works once when it is placed, a sprout at every Growth, and a flag scores at the end. The dark squares of the small grid show where it looks. A green card comes from the deck, and a card with a question mark from the deck or the market.",
  ],
  [
    "Scoring",
    "Add the VP of your rabbits and of their coupons, the abilities with a flag. Three, four or five logos of one store give 2, 4 or 6 VP, and every 3 resources in stock give 1. Each card left in your reserve costs 2.",
  ],
];

/** @type {Board["draw"]} */
export function draw(scene) {
  const count = scene.names.length;
  const [own, ...others] = viewerFirst(scene, range(count)).map((seat) => seatPanel(scene, seat));
  return html(
    "div",
    { class: `coney seats-${count}` },
    html("div", { class: "own" }, turnBar(scene), market(scene), own),
    html("div", { class: "others" }, others),
  );
}

/** Within a turn the bar says it. @type {NonNullable<Board["cue"]>} */
export function cue({ position }) {
  return position.turn ? "" : "Tap one of the four actions to begin it.";
}

/** @type {NonNullable<Board["picture"]>} */
export function picture(token, scene) {
  const id = token.replace(/^\*/, "");
  const card = scene.catalogue.cards[id];
  if (!card) return id === "?" ? framed(back()) : goodsPicture(token);
  const drawing = framed(face(card));
  drawing.dataset.tip = explain(card, scene.catalogue.stores);
  return drawing;
}

/** @type {NonNullable<Board["ownCard"]>} */
export function ownCard({ card, stores }) {
  return { picture: framed(face(card)), text: explain(card, stores) };
}

/** @type {Board["emblem"]} */
export function emblem() {
  const fence = range(13).map((post) => `M${6 + 24 * post} 66v30`);
  return canvas(
    300,
    140,
    box(300, 140, "#dcecf5", { rx: 0 }),
    disc(34, 28, 15, "#fbe28a"),
    path("M0 84q70-30 150-10t150-12v78H0z", "#c6dda8"),
    stroke(`${fence.join("")}M0 74H300M0 87H300`, "#fffdf7", 4),
    at(252, 62, scaled(4, hutch())),
    path("M0 104q80-16 160-4t140-4v44H0z", "#9cc47e"),
    at(52, 126, rabbit("white")),
    at(128, 120, scaled(0.9, rabbit("black"))),
    at(206, 130, rabbit("orange")),
    at(264, 122, scaled(1.3, good("C"))),
  );
}
