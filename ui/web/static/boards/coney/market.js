/** The middle of the table: deck, market and discard pile. */

import { at, box, group, label, PAPER } from "../../lib/art.js";
import { counted, range } from "../../lib/basics.js";
import { html } from "../../lib/dom.js";
import { back, explain, face, framed, HEIGHT, vacancy, WIDTH } from "./cards.js";
import { loosePiece, zone } from "./pieces.js";

/** @import {Scene} from "../contract.js" */

/** @param {Scene} scene */
export function market(scene) {
  /** @type {string[]} */
  const ids = scene.position.market ?? [];
  const row = html(
    "div",
    { class: "cards" },
    ids.map((id) => loosePiece(scene, id)),
    range(Math.max(0, 3 - ids.length)).map(() => framed(vacancy())),
  );
  return html(
    "section",
    { class: "middle", "aria-label": "Deck, market and discards" },
    zone("deck", "Deck", deck(scene)),
    zone("market", "Market", scene.editable(row, "market")),
    zone("discards", "Discards", discards(scene)),
  );
}

/** @param {Scene} scene */
function deck(scene) {
  const size = scene.position.deck ?? undefined; // a draft may leave it out
  const isStandIn = !scene.options.cards;
  const text = [
    size === undefined ? "The deck." : `The deck: ${counted(size, "card")}.`,
    "When it runs out, the discards are shuffled.",
    isStandIn && "Its cards are a stand-in of our own design, not the printed ones.",
  ];
  const stamp = isStandIn && size !== 0 && label("STAND-IN", WIDTH / 2, 21, 18, { fill: "#f3f8ee" });
  const node = group(size === 0 ? vacancy() : back(), stamp, size !== undefined && tally(size));
  return framed(scene.tip(scene.target(node, "deck"), text.filter(Boolean).join(" ")));
}

/** The pile has no order, and all of it is public (CO-36). @param {Scene} scene */
function discards(scene) {
  const { cards, stores } = scene.catalogue;
  /** @type {string[]} */
  const ids = scene.position.discards ?? [];
  const top = scene.lastTurn?.moves.findLast((token) => ids.includes(token)) ?? ids.at(-1);
  const pile = framed(
    top ? [face(cards[top]), box(WIDTH, HEIGHT, "#f1ebdd88"), tally(ids.length)] : vacancy(),
  );
  const text = `The discard pile: ${counted(ids.length, "card")}.`;
  if (scene.editing || !top) return scene.editable(scene.tip(pile, text), "discards");
  const spread = html("div", { class: "spread cards", popover: true, role: "group", "aria-label": text });
  const show = () =>
    spread.replaceChildren(
      ...ids.map((id) => scene.tip(framed(face(cards[id])), explain(cards[id], stores))),
    );
  const tip = `${text} Tap to look through it.`;
  const opener = html("button", { type: "button", "data-tip": tip, "aria-label": tip, onclick: show }, pile);
  opener.popoverTargetElement = spread;
  return [opener, spread];
}

/** @param {number} count */
function tally(count) {
  const plate = box(46, 28, PAPER, { x: -23, y: -14, rx: 14, stroke: "#8d8168" });
  return at(WIDTH / 2, HEIGHT - 20, plate, label(count, 0, 0.5, 19));
}
