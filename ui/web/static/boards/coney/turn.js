/** The bar above the table: the four actions, and then the steps of the chosen one with its small choices. */

import { capitalized, counted } from "../../lib/basics.js";
import { html } from "../../lib/dom.js";
import { strip } from "../../lib/glyphs.js";
import { goodsText } from "./cards.js";
import { goods } from "./formulas.js";
import { icon, mover } from "./pieces.js";
import { exchange, good, head, hutch, time } from "./symbols.js";

/** @import {Scene} from "../contract.js" */
/** @import {Move} from "../../lib/types.js" */

/** @type {Record<string, {draw: () => SVGElement, gist: string, tip: string, steps: string[]}>} */
const ACTIONS = {
  restock: {
    draw: () => good("M"),
    gist: "cards, 2 resources",
    tip: "Restock: discard any cards, draw up to 4, reserve up to 2 and draw again, then take 2 resources.",
    steps: ["Discard", "Draw", "Reserve", "Gain"],
  },
  play: {
    draw: () => head("#fff"),
    gist: "2 rabbits or a hutch",
    tip: "Play: place up to 2 rabbits from your hand or reserve, or build 1 hutch.",
    steps: ["Card", "Cell", "Pay", "Collect"],
  },
  trade: {
    draw: exchange,
    gist: "rabbits, then play",
    tip: "Trade: give up rabbits of your farm for their rewards. You may then place cards as in Play.",
    steps: ["Trade", "Card", "Cell", "Pay", "Collect"],
  },
  growth: {
    draw: () => time("growth"),
    gist: "collect and store",
    tip: "Growth: use every ability with a sprout in your farm, then store resources on coupons.",
    steps: ["Collect", "Exchange", "Store"],
  },
};

/** @type {Record<string, string>} */
const STEPS = {
  discard: "Discard",
  reserve: "Reserve",
  trade: "Trade",
  card: "Card",
  "hutch-card": "Card",
  cell: "Cell",
  pay: "Pay",
  swap: "Exchange",
  "pay-swap": "Exchange",
  store: "Store",
  limit: "Hand limit",
};

/** @param {Scene} scene */
export function turnBar(scene) {
  const { turn } = scene.position;
  if (scene.editing || scene.over) return null;
  if (!turn)
    return html(
      "div",
      { class: "bar four pinned" },
      Object.keys(ACTIONS).map((name) => action(scene, name)),
    );
  const chips = scene.moves.filter(({ extra }) => !extra).map((move) => chip(scene, move));
  return html(
    "div",
    { class: "bar pinned" },
    html("div", { class: "course" }, track(turn), html("p", {}, instruction(scene, turn))),
    html("div", { class: "chips" }, chips),
  );
}

/** @param {Scene} scene @param {string} name */
function action(scene, name) {
  const { draw, gist, tip } = ACTIONS[name];
  const words = html("span", {}, html("b", {}, capitalized(name)), html("small", {}, gist));
  const node = scene.tip(html("div", { class: "action" }, icon(draw()), words), tip);
  return scene.moves.some((move) => move.token === name && !move.extra) ? scene.target(node, name) : node;
}

/** @param {any} turn */
function track(turn) {
  const name = turn.step === "trade" ? "trade" : turn.action;
  if (!ACTIONS[name] || turn.step === "refill") return null;
  const collecting = name !== "restock" ? "Collect" : turn.step === "gain" ? "Gain" : "Draw";
  const current = STEPS[turn.step] ?? collecting;
  const steps = [...new Set([...ACTIONS[name].steps, current])];
  return html(
    "ol",
    { "aria-label": `The steps of ${capitalized(name)}` },
    html("li", { class: "named" }, icon(ACTIONS[name].draw())),
    steps.map((step) => html("li", { "aria-current": step === current && "step" }, step)),
  );
}

/** @param {Scene} scene @param {any} turn */
function instruction(scene, turn) {
  if (turn.step === "deal") return "The cards are dealt.";
  if (turn.step === "refill") return "The market is refilled.";
  if (turn.step === "drawing") return "A card comes from the deck.";
  if (!scene.moves.length) return html("bdi", {}, `Waiting for ${scene.names[mover(scene)]}.`);
  const { hand = [] } = scene.position[scene.position.mover];
  const canPlace = scene.moves.some(({ token }) => token in scene.catalogue.cards);
  const cost = turn.chosen === "hutch" ? "AA" : (scene.catalogue.cards[turn.chosen]?.cost ?? "");
  /** @type {Record<string, string>} */
  const texts = {
    discard: "Tap any hand cards to discard them.",
    draw: `Tap the deck or a market card to take it: ${counted(turn.draws, "card")} to go.`,
    reserve: "Tap a hand card to reserve it, if you like.",
    gain: `Tap the ${counted(turn.gains, "resource")} to take.`,
    trade: "Tap rabbits of the farm to trade them away.",
    card: canPlace
      ? `Tap a ${turn.moved ? "second " : ""}rabbit to place it.`
      : "No rabbit can be paid for and placed.",
    "hutch-card": "Tap the card that becomes the hutch.",
    cell: "Tap a cell with a plus to put it there.",
    pay: `Tap what to pay for a cost of ${goodsText(cost)}.`,
    swap: "Tap a farm card to use its exchange.",
    "pay-swap": "Tap what to pay for the exchange.",
    choice: "Tap one of the two effects of the framed card.",
    store: "Tap a resource to store it on the framed card.",
    limit: `Tap ${counted(hand.length - 4, "card")} to discard, down to 4.`,
  };
  return texts[turn.step];
}

/** A move that is no card and no cell. @param {Scene} scene @param {Move} move */
function chip(scene, { token, text }) {
  const picture = goodsPicture(token);
  const effect = token.startsWith("effect-") && capitalized(text.replace(/^choose to | with .*$/g, ""));
  const words = effect || { done: capitalized(text), skip: "Store nothing", hutch: "Build a hutch" }[token];
  if (!picture && !words) return null;
  const node = html("div", { class: "chip" }, token === "hutch" && icon(hutch()), picture ?? words);
  return scene.tip(scene.target(node, token), text);
}

/** The resources of a payment, a gain or a deposit. @param {string} token */
export function goodsPicture(token) {
  const letters = /^(?:pay|gain|store)-([hcp]+)$/.exec(token)?.[1];
  return letters ? strip(goods(letters), 22, 1) : null;
}
