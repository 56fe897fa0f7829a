/** What a seat has: its farm, stock, hand and reserve. */

import { at, disc, group, iconCount, path, pen, seatHeading } from "../../lib/art.js";
import { html } from "../../lib/dom.js";
import { seatKey } from "../../lib/seats.js";
import { amount, back, framed, hutchCard, looks, vacancy, WIDTH } from "./cards.js";
import { farm } from "./farm.js";
import { ICON, loosePiece, mover, rowsOf, zone } from "./pieces.js";
import { good, logo } from "./symbols.js";

/** @import {Scene} from "../contract.js" */

const STOCK = { hay: "H", carrots: "C", pellets: "P" };

/** @param {Scene} scene @param {number} seat */
export function seatPanel(scene, seat) {
  return html(
    "section",
    { class: "seat-panel", "data-seat": seat },
    seatHeading(scene, seat, stock(scene, seat)),
    html(
      "div",
      { class: "holdings" },
      zone("land", farmTitle(scene, seat), farm(scene, seat)),
      html("div", { class: "held" }, hand(scene, seat), reserve(scene, seat)),
    ),
  );
}

/** @param {Scene} scene @param {number} seat */
function stock(scene, seat) {
  return Object.entries(STOCK).map(([field, letter]) => {
    const count = scene.position[seatKey(seat)][field] ?? 0;
    const node = iconCount(ICON, good(letter), count);
    return scene.editable(scene.tip(node, `${amount(count, letter)} in stock`), `${seatKey(seat)}.${field}`);
  });
}

/** How full the farm is, and its logos. @param {Scene} scene @param {number} seat */
function farmTitle(scene, seat) {
  const { cards, stores } = scene.catalogue;
  const ids = rowsOf(scene.position[seatKey(seat)]).flatMap((row) => row.filter((id) => id !== "."));
  const logos = Object.entries(stores).map(([store, name]) => {
    const count = ids.filter((id) => cards[id]?.logo === store).length;
    const text = `${name} logos: ${count}. Three score 2 VP, four 4, and five or more 6.`;
    return count > 0 && scene.tip(iconCount(ICON, logo(store), count), text);
  });
  return [html("span", {}, `Farm ${ids.length} of 9`), logos];
}

/** @param {Scene} scene @param {number} seat */
function hand(scene, seat) {
  const key = seatKey(seat);
  const player = scene.position[key];
  /** @type {string[]} */
  const ids = player.hand ?? ["?", "?", "?", "?"];
  const isMasked = ids.includes("?") || player.masked;
  const cards = ids.map((id) => {
    if (id === "?") return unknown(scene, seat, ids);
    const isKnown = isMasked || player.seen?.includes(id);
    return isKnown
      ? loosePiece(scene, id, "Everyone saw this card being taken.", eye())
      : loosePiece(scene, id);
  });
  const all = [...cards, inTheAir(scene, seat)].filter(Boolean);
  const row = html("div", { class: "cards" }, all.length ? all : framed(vacancy()));
  return zone("hand", "Hand", scene.editable(row, `${key}.hand`));
}

/** A card that was seen before a hutch was built may be that hutch (CO-39). @param {Scene} scene @param {number} seat @param {string[]} named */
function unknown(scene, seat, named) {
  const { cards } = scene.catalogue;
  /** @type {string[]} */
  const slots = scene.position[seatKey(seat)].slots ?? [];
  const perhaps = slots
    .filter((id) => id in cards && !named.includes(id))
    .map((id) => `the ${looks(cards[id])}`);
  const remark = perhaps.length
    ? ` Seen earlier, and now in this hand or a hutch: ${perhaps.join(", ")}.`
    : "";
  const node = scene.target(group(back()), seat === mover(scene) ? "?" : []);
  return framed(scene.tip(node, `A card that you have not seen.${remark}`));
}

/** The card that waits for its cell. @param {Scene} scene @param {number} seat */
function inTheAir(scene, seat) {
  const { step, chosen } = scene.position.turn ?? {};
  if (step !== "cell" || seat !== mover(scene)) return null;
  const card =
    chosen === "hutch"
      ? framed(scene.tip(group(hutchCard()), "The hutch that is being built."))
      : loosePiece(scene, chosen, "It is being placed.");
  card.classList.add("lifted");
  return card;
}

/** @param {Scene} scene @param {number} seat */
function reserve(scene, seat) {
  /** @type {string[]} */
  const ids = scene.position[seatKey(seat)].reserve ?? [];
  if (!ids.length && !scene.editing) return null;
  const cards = ids.map((id) =>
    loosePiece(scene, id, "Reserved: it costs 2 VP unless it gets into the farm."),
  );
  const row = html("div", { class: "cards" }, ids.length ? cards : framed(vacancy()));
  return zone(
    "reserve",
    ids.length ? `Reserve, −${2 * ids.length} VP` : "Reserve",
    scene.editable(row, `${seatKey(seat)}.reserve`),
  );
}

/** Marks a hand card that all know. */
function eye() {
  return at(WIDTH - 36, 103, path("M-7 0Q0-8 7 0 0 8-7 0z", "#fff", pen(1.2)), disc(0, 0, 2.4, "#2b2a26"));
}
