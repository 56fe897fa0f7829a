/** The board of Floriferous. */

import { at, box, canvas, centred, iconCount, path, scaled, seatHeading } from "../lib/art.js";
import { counted } from "../lib/basics.js";
import { html, useStyles } from "../lib/dom.js";
import { seatKey } from "../lib/seats.js";
import { explain, face, HEIGHT, plant, WIDTH } from "./floriferous/cards.js";
import { cardPicture } from "./floriferous/choosing.js";
import { garden } from "./floriferous/garden.js";
import { bug, crow, stone, teacup } from "./floriferous/symbols.js";

export { guide } from "./floriferous/guide.js";
export { emptyTable, questions } from "./floriferous/questions.js";

/** @import {Board, Scene} from "./contract.js" */
/** @import {Child} from "../lib/dom.js" */

await useStyles(new URL("floriferous/board.css", import.meta.url));

const ICON = 38;

/** @type {Board["draw"]} */
export function draw(scene) {
  const panels = [
    scene.names.map((_, seat) => collection(scene, seat)),
    scene.position.crow && crowPanel(scene),
    scene.editing && discards(scene),
  ];
  return html("div", { class: "floriferous" }, garden(scene), html("div", { class: "collections" }, panels));
}

/** No card shows its id. @type {NonNullable<Board["reword"]>} */
export function reword(text, { cards }) {
  return text.replace(/ \(([\w-]+)\)/g, (whole, id) => (Object.hasOwn(cards, id) ? "" : whole));
}

/** @type {NonNullable<Board["cue"]>} */
export function cue({ position, moves }) {
  if (position.phase === "pick") return "Tap a lit card to take it.";
  if (position.phase !== "penalty") return "Tap a button to decide.";
  const ways = [
    moves.some(({ token }) => token.startsWith("discard-")) &&
      "Tap a lit card to give it up to the crow for good.",
    moves.some(({ token }) => !token.startsWith("discard-")) && "Tap a button to settle as it says.",
  ];
  return ways.filter(Boolean).join(" ");
}

/** @type {NonNullable<Board["picture"]>} */
export function picture(token, scene) {
  const card = scene.catalogue.cards[token.replace(/^(\*|discard-)/, "")];
  if (card) return cardPicture(card);
  const drawing = token === "tea" ? teacup() : token === "crow" ? crow() : token.startsWith("pay") && stone();
  return drawing ? centred(ICON, drawing) : null;
}

/** @type {Board["emblem"]} */
export function emblem() {
  /** @type {[string, string, number, number][]} */
  const bed = [
    ["tulip", "pink", 38, 84],
    ["daisy", "white", 92, 68],
    ["poppy", "orange", 150, 82],
    ["lily", "yellow", 208, 66],
    ["mum", "purple", 264, 82],
  ];
  return canvas(
    300,
    140,
    box(300, 140, "#dcebdd", { rx: 0 }),
    path("M0 104q70-26 150-6t150-8v50H0z", "#b4d0a2"),
    bed.map(([type, colour, x, y]) => at(x, y, scaled(0.95, plant(type, colour)))),
    path("M0 122q70-14 150 2t150-8v24H0z", "#7fa76c"),
    at(146, 28, bug("butterfly")),
    at(42, 32, scaled(0.75, bug("bee"))),
  );
}

/** @param {Scene} scene @param {number} seat */
function collection(scene, seat) {
  const key = seatKey(seat);
  const { cards = [], stones = 0 } = scene.position[key];
  const pile = count(scene, stone(), stones, `${counted(stones, "stone")}. Two are a point.`);
  const claimed = `${Object.keys(scene.position[key].claims ?? {}).length} claimed`;
  const claims = scene.editing && scene.editable(html("span", { class: "count" }, claimed), `${key}.claims`);
  const held = cardRow(scene, cards, "No cards yet");
  return html(
    "section",
    { class: "seat-panel" },
    seatHeading(scene, seat, claims, scene.editable(pile, `${key}.stones`)),
    scene.editable(held, `${key}.cards`),
  );
}

/** @param {Scene} scene */
function crowPanel(scene) {
  const { hoard = 0, tea = true, drawn = [] } = scene.position.crow;
  const extras = [
    scene.editable(
      count(
        scene,
        teacup(),
        Number(tea),
        tea ? "Your cup of tea can skip the crow once." : "Your tea is spent.",
      ),
      "crow.tea",
    ),
    scene.editable(
      count(scene, stone(), hoard, `The crow's hoard: ${counted(hoard, "stone")}.`),
      "crow.hoard",
    ),
  ];
  return html(
    "section",
    { class: "seat-panel" },
    html("h3", {}, iconCount(ICON, crow(), null), "The crow", html("span", { class: "extras" }, extras)),
    scene.editable(cardRow(scene, drawn, "No actions since the shuffle"), "crow.drawn"),
  );
}

/** @param {Scene} scene */
function discards(scene) {
  const row = cardRow(scene, scene.position.discards ?? [], "None that anyone remembers");
  return html(
    "section",
    { class: "seat-panel" },
    html("h3", {}, "Left on earlier days"),
    scene.editable(row, "discards"),
  );
}

/** @param {Scene} scene @param {string[]} ids @param {string} ifNone */
function cardRow(scene, ids, ifNone) {
  const { cards, points } = scene.catalogue;
  const faces = ids.map((id) => {
    const node = scene.tip(
      scene.target(at(0, 0, face(cards[id])), `discard-${id}`),
      explain(cards[id], points),
    );
    return scene.moving(canvas(WIDTH, HEIGHT, node), id);
  });
  return html("div", { class: "held" }, ids.length ? faces : html("span", { class: "aside" }, ifNone));
}

/** @param {Scene} scene @param {Child} drawing @param {number} amount @param {string} text */
function count(scene, drawing, amount, text) {
  return scene.tip(iconCount(ICON, drawing, amount), text);
}
