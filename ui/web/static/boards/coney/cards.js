/** The faces and backs of the cards, and their tooltips. */

import {
  at,
  box,
  disc,
  group,
  INK,
  label,
  mounted,
  oval,
  PAPER,
  path,
  pen,
  scaled,
  stroke,
} from "../../lib/art.js";
import { capitalized } from "../../lib/basics.js";
import { inLine, widthOf } from "../../lib/glyphs.js";
import { ability, glyph, goods, inColour, rule } from "./formulas.js";
import * as icons from "./symbols.js";
import { COATS, SEX_COLOURS } from "./symbols.js";

/** @import {Child} from "../../lib/dom.js" */
/** @import {Glyph} from "../../lib/glyphs.js" */

/**
 * @typedef {{name: string, value: number, number: number, every: number, goods: string, price: string,
 *   kind: string, scope: string, place: string, filters: string[][][], text: string}} Form
 * @typedef {{id: string, colour: string, sex: "m" | "f" | "", vp: number, cost: string, rules: Form[],
 *   trade: string, when: string, ability: Form, logo: string, joint: "and" | "or" | "",
 *   second_when: string, second: Form, powers: Record<string, string>}} Card
 */

export const WIDTH = 120;
export const HEIGHT = 144;

const SKIES = { m: "#d6e7f7", f: "#fae0e8", "": "#e9efd0" };
/** @type {Record<string, string>} */
const BANDS = { now: "#fdeeb0", growth: "#d5ebc3", end: "#e6dff3", "": "#eee8da" };
/** @type {Record<string, string>} */
const TIMES = { now: "At once", growth: "During Growth", end: "At the end" };
/** @type {Record<string, [one: string, several: string]>} */
const NOUNS = {
  H: ["hay", "hay"],
  C: ["carrot", "carrots"],
  P: ["pellet", "pellets"],
  A: ["resource of any kind", "resources of any kind"],
  D: ["card from the deck", "cards from the deck"],
  M: ["card from the deck or the market", "cards from the deck or the market"],
};

/** A sitting rabbit that looks to the left, 66 wide and 70 high, with its feet at the origin. @param {string} colour */
export function rabbit(colour) {
  const { fur } = COATS[colour];
  const outline = pen(1.3, colour === "black" ? "#111" : "#4a4036");
  const body =
    "M-14-45C-26-47-34-36-33-31-32-25-25-23-20-22-21-15-19-9-17-5-24-5-24 0-19 0H17C31-2 31-24 19-33 12-38 3-37-3-35-4-41-8-45-14-45z";
  return group(
    oval(2, 0, 30, 3.5, "#0002"),
    disc(28, -9, 6.5, colour === "white" ? fur : "#f6f1e7", outline),
    path("M-19-43C-25-54-23-68-18-69-12-67-11-54-13-43z", fur, outline),
    path(body, fur, outline),
    path("M-13-42C-13-55-5-67 1-66 5-61 0-48-7-40", fur, outline),
    path("M-9.5-45C-9-53-4-61-1-62 0-57-4-50-9.5-45z", "#f0a9b0"),
    path("M2-5C-7-6-8 0-3 0", "none", outline),
    disc(-21, -35, 2.7, colour === "black" ? "#fff" : INK),
    disc(-21.6, -35.6, colour === "black" ? 1.5 : 0.9, colour === "black" ? INK : "#fff"),
    disc(-32.3, -32, 1.9, "#e2808d"),
    stroke("M-27-29-37-26M-26-28-33-22", "#4a4036", 0.6),
  );
}

/** @type {WeakMap<Card, SVGElement>} */
const printed = new WeakMap();

/** @param {Card} card */
export function face(card) {
  const master = printed.get(card) ?? print(card);
  printed.set(card, master);
  return master.cloneNode(true);
}

/** @param {Card} card */
function print(card) {
  return group(
    box(WIDTH, HEIGHT, PAPER),
    path("M0 8Q0 0 8 0H112Q120 0 120 8V92H0z", SKIES[card.sex]),
    path("M0 80Q35 68 70 76T120 72V93H0z", "#b3d192"),
    path("M0 113H120V136Q120 144 112 144H8Q0 144 0 136z", BANDS[card.when]),
    at(85, 89, scaled(0.92, rabbit(card.colour), at(9, -18, coatMark(card.colour)))),
    card.cost && cost(card.cost),
    at(105, 15, scaled(1.3, icons.points(card.vp, SEX_COLOURS[card.sex]))),
    card.sex && at(106, 40, icons.sex(card.sex)),
    rules(card.rules.map((form) => inColour(form, card.colour))),
    card.trade &&
      at(4, 103, scaled(0.85, inLine([glyph(icons.exchange()), ...goods(card.trade)], 104, "start"))),
    card.logo && at(107, 103, scaled(0.92, icons.logo(card.logo))),
    card.when && abilities(card),
    box(WIDTH, HEIGHT, "none", pen(1.2, "#8d8168")),
  );
}

/** The band at the foot: one ability, or two on a line each. @param {Card} card */
function abilities(card) {
  const [first, second] = [card.ability, card.second].map((form) => ability(inColour(form, card.colour)));
  if (!card.joint) return [at(13, 128.5, icons.time(card.when)), at(71, 128.5, inLine(first, 92))];
  const joint = label(card.joint, 0, 0, 13, { "font-weight": 700 });
  /** @param {number} y @param {Child} lead @param {Glyph[]} glyphs */
  const line = (y, lead, glyphs) => at(0, y, scaled(0.7, at(18, 0, lead), at(101, 0, inLine(glyphs, 126))));
  return [
    path("M0 128.5H120V136Q120 144 112 144H8Q0 144 0 136z", BANDS[card.second_when]),
    line(121, icons.time(card.when), first),
    line(136, card.second_when === card.when ? joint : icons.time(card.second_when), second),
  ];
}

/** The card's coupon for stored resources. @param {Card} card */
export function storeOf(card) {
  return [card.ability, card.second].find(({ name }) => name.startsWith("store"));
}

/** @param {string} colour */
function coatMark(colour) {
  const { ink, letters } = COATS[colour];
  return letters
    ? label(letters, 0, 0, 17, { fill: ink, "font-weight": 700 })
    : scaled(1.15, icons.rainbow());
}

/** @param {string} letters */
function cost(letters) {
  const width = Math.min(widthOf(goods(letters)), 76);
  const tab = `M0 8Q0 0 8 0H${width + 9}V17q0 9-9 9H0z`;
  return [path(tab, PAPER, pen(0.8, "#b9ad92")), at(4, 13.5, inLine(goods(letters), width, "start"))];
}

/** @param {Form[]} forms */
function rules(forms) {
  const factor = Math.min(1, 2.7 / (forms.length || 1));
  const pills = forms.map(rule).map((glyphs, index) => {
    const width = Math.min(widthOf(glyphs), 66);
    const pill = box(width + 6, 21, "#fffffff0", { rx: 10.5, ...pen(0.8, "#8d8168") });
    return at(0, 23 * index, pill, at(3, 10.5, inLine(glyphs, width, "start")));
  });
  return at(3, forms.length > 2 ? 29 : 70 - 23 * (forms.length - 1), scaled(factor, pills));
}

export function back() {
  return group(
    box(WIDTH, HEIGHT, icons.CARD_BACK, pen(1.2, "#23402f")),
    box(WIDTH - 14, HEIGHT - 14, "none", { x: 7, y: 7, rx: 5, ...pen(1.5, "#dcebd388") }),
    at(WIDTH / 2, HEIGHT / 2, disc(0, 0, 38, "#2f6247"), scaled(2.6, icons.head("#dcebd3", "none"))),
  );
}

export function hutchCard() {
  return group(
    box(WIDTH, HEIGHT, "#efdfbb", pen(1.2, "#8d8168")),
    path("M.6 108Q60 96 119.4 108V136q0 7.4-7.4 7.4H8Q.6 143.4.6 136z", "#b3d192"),
    stroke("M28 100v18M92 100v18", "#6b4420", 6),
    path("M22 56H98V104H22z", "#d9a866", pen(1.5, "#5c3a1a")),
    stroke("M22 68H98M22 80H98M22 92H98", "#a87a3e", 0.8),
    path("M30 104V82a12 12 0 0 1 24 0V104z", "#4a2f17"),
    path("M64 70H90V94H64z", "#f6ecd2", pen(1.5, "#5c3a1a")),
    stroke("M70.5 70V94M77 70V94M83.5 70V94M64 78H90M64 86H90", "#5c3a1a", 0.7),
    path("M12 58 60 24 108 58z", "#b5482f", pen(1.5, "#5c3a1a")),
  );
}

/** The outline of a place without a card. @param {Child[]} children */
export function vacancy(...children) {
  const dashes = { ...pen(1.5, "#8d816888"), "stroke-dasharray": "6 5" };
  return group(box(WIDTH, HEIGHT, "#0000000a", dashes), children);
}

/** The resources that lie on a card. @param {string} letters */
export function stored(letters) {
  const width = Math.min(widthOf(goods(letters)) || 19, 62);
  const tray = box(width + 8, 23, "#e2bb80", { rx: 4, ...pen(1.3, "#6b4420") });
  return at(WIDTH - width - 10, 91, tray, at(4, 11.5, inLine(goods(letters), width, "start")));
}

/** A card by itself, for HTML. @param {Child[]} children */
export function framed(...children) {
  return mounted({ width: WIDTH, height: HEIGHT }, children);
}

/** @param {number} count @param {string} letter */
export function amount(count, letter) {
  return `${count} ${NOUNS[letter][count === 1 ? 0 : 1]}`;
}

/** @param {string} letters */
export function goodsText(letters) {
  const kinds = [...new Set(letters)].map((letter) => amount(letters.split(letter).length - 1, letter));
  return new Intl.ListFormat("en-GB").format(kinds) || "nothing";
}

/** @param {Card} card */
export function looks(card) {
  return `${card.colour} ${{ m: "male", f: "female", "": "rabbit" }[card.sex]}`;
}

/** @param {Card} card @param {Record<string, string>} stores */
export function explain(card, stores) {
  const sentences = [
    `${capitalized(looks(card))}, ${card.vp} VP`,
    `Costs ${goodsText(card.cost)}`,
    card.colour === "wild" && "Any colour for its neighbours' rules",
    card.rules.length > 0 && `Neighbours: ${card.rules.map((each) => each.text).join(", ")}`,
    ...Object.entries(card.powers).map(([when, text]) => `${TIMES[when]}: ${text}`),
    card.logo && `Logo: ${stores[card.logo]}`,
    card.trade ? `Trades for ${goodsText(card.trade)}` : "Cannot be traded",
  ];
  return `${sentences.filter(Boolean).join(".\n")}.`;
}
