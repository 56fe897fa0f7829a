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

export { guide } from "./coney/guide.js";
export { emptyTable, questions } from "./coney/questions.js";
export { reword } from "./coney/words.js";

/** @import {Board} from "./contract.js" */

await useStyles(new URL("coney/board.css", import.meta.url));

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
