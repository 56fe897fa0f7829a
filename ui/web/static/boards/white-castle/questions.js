/** What the editor asks about a position. */

import { capitalized, range, sum } from "../../lib/basics.js";
import { ANY, numbers, whose } from "../../lib/questions.js";
import { SPACE_NAMES } from "./cards.js";
import * as offer from "./editing.js";
import { words } from "./effects.js";
import { sides } from "./places.js";
import { COLOURS } from "./symbols.js";

/** @import {Board, Question, Scene} from "../contract.js" */
/** @import {Side} from "./places.js" */

const ROOMS = ["s-left", "s-middle", "s-right", "d-left", "d-right"];
const OUTSIDE = ["o-left", "o-right"];
const YARD_TILES = ["The blue tile of the 5-iron", "The gold tile of the 5-iron", "The 3-iron", "The 1-iron"];
/** The field, its name, and the most that is offered. @type {[string, string, number][]} */
const HOLDINGS = [
  ["points", "points on the score track", 150],
  ["coins", "coins", 50],
  ["seals", "seals", 5],
  ["food", "food", 7],
  ["iron", "iron", 7],
  ["pearl", "pearl", 7],
];

/** @type {NonNullable<Board["emptyTable"]>} */
export function emptyTable(scene) {
  const start = structuredClone(scene.position);
  const kept = ["round", "order", ...COLOURS, ...ROOMS, ...OUTSIDE, ...sides(scene).map(({ key }) => key)];
  const parts = Object.fromEntries(kept.map((key) => [key, start[key]]));
  return {
    ...parts,
    stage: "turns",
    daimyo: "",
    "daimyo-taken": [],
    well: ["", ""],
    yards: ["", "", "", ""],
  };
}

/** @type {NonNullable<Board["questions"]>} */
export function questions(scene) {
  const { position } = scene;
  const all = sides(scene);
  const spaces = [...ROOMS.map((room) => `${room}.dice`), ...OUTSIDE];
  const onTop = Math.min(3, sum(all.map(({ has }) => has.courtiers?.[3] ?? 0)));
  const stacks = offer.orderChoices(all, (upper, lower) => upper.has.track >= lower.has.track);
  return [
    { path: "round", ask: "Which round is it?", choices: numbers(3, 1) },
    {
      path: "order",
      ask: "The turn order",
      choices: () => offer.orderChoices(all),
      skip: position.round === 1,
    },
    ...COLOURS.flatMap((colour) => bridge(scene, colour)),
    ...ROOMS.flatMap((name) => room(scene, name)),
    piece(scene, "daimyo", position.daimyo, "The daimyo’s card", "daimyo"),
    ...range(2).map((slot) => ({
      path: `well.${slot}`,
      ask: `The ${slot ? "second" : "first"} tile at the well`,
      choices: () => offer.rewardChoices(scene.catalogue["die-tiles"]),
      open: !position.well?.[slot],
    })),
    ...YARD_TILES.map((tile, slot) =>
      piece(scene, `yards.${slot}`, position.yards?.[slot], `${tile} yard`, slot % 2 ? "gold" : "blue"),
    ),
    ...spaces.map((path) => placedDice(scene, path)),
    {
      path: "placed",
      ask: "Tap each space that holds a die: rooms, outside the walls, and domains. Then tap Next.",
      spots: [...spaces, ...all.map(({ key }) => `${key}.dice`)],
      skip: diceLeft(position) === 3 * (all.length + 1),
    },
    ...all.flatMap((side) => holdings(scene, side)),
    {
      path: "track-order",
      ask: "The markers on the passage of time: the furthest first, and of a stack the top one",
      choices: () => stacks,
      skip: stacks.length < 2 || all.every(({ has }) => !has.track),
    },
    {
      path: "daimyo-taken",
      ask: "The daimyo’s places that hold a courtier",
      choices: offer.placeChoices,
      most: onTop || 3,
      skip: !onTop,
    },
    ...["steward", "diplomat"].map((kind) => ({
      path: `${kind}-deck`,
      ask: `Cards in the ${kind} deck`,
      choices: numbers(15),
      skip: true,
    })),
    ...(scene.names.length === 1 ? [soloDeck(scene)] : []),
  ];
}

/** @param {any} position */
function diceLeft(position) {
  return COLOURS.flatMap((colour) => position[colour]?.dice ?? []).filter(Boolean).length;
}

/** @param {Scene} scene @param {string} path @param {string} lying @param {string} ask @param {string[]} kinds @returns {Question} */
function piece(scene, path, lying, ask, ...kinds) {
  return { path, ask, choices: offer.cardChoices(scene, ...kinds), open: !lying };
}

/** @param {Scene} scene @param {string} colour @returns {Question[]} */
function bridge(scene, colour) {
  const { dice = [], plant, stone } = scene.position[colour] ?? {};
  const values = dice.filter(Boolean);
  const ends = [
    { value: [values[0], 0], text: "the left end, with the lantern" },
    { value: [0, values[0]], text: "the right end" },
  ];
  return [
    {
      path: `${colour}.dice`,
      ask: `The dice on the ${colour} bridge, in any order`,
      choices: () => offer.dieChoices(colour),
      most: sides(scene).length + 1,
      value: values,
      apply(draft, /** @type {number[]} */ chosen) {
        const sorted = chosen.toSorted((a, b) => a - b);
        draft[colour] = { ...draft[colour], dice: sorted.length === 1 ? [...sorted, 0] : sorted };
        const isBetweenTurns =
          ["turns", "gardens"].includes(draft.stage ?? "turns") && !draft.pending?.length;
        if (isBetweenTurns) draft.stage = diceLeft(draft) === 3 ? "gardens" : "turns";
      },
    },
    {
      path: `${colour}.end`,
      ask: `On which end is the last ${colour} die?`,
      choices: () => ends,
      value: dice,
      apply: (draft, lying) => Object.assign(draft[colour], { dice: lying }),
      skip: values.length !== 1,
      unlisted: values.length !== 1,
    },
    piece(scene, `${colour}.plant`, plant, `The plant garden at the ${colour} bridge`, "plant"),
    piece(scene, `${colour}.stone`, stone, `The stone garden at the ${colour} bridge`, "stone"),
  ];
}

/** @param {Scene} scene @param {string} name @returns {Question[]} */
function room(scene, name) {
  const { card, tiles = [] } = scene.position[name] ?? {};
  const [kind, count] = name.startsWith("s") ? ["steward", 3] : ["diplomat", 2];
  return [
    piece(scene, `${name}.card`, card, `The card in the ${SPACE_NAMES[name]} room`, kind),
    {
      path: `${name}.tiles`,
      ask: `The die tiles in the ${SPACE_NAMES[name]} room`,
      choices: () => offer.tileSetChoices(count),
      open: !tiles.length,
    },
  ];
}

/** @param {Scene} scene @param {string} path @returns {Question} */
function placedDice(scene, path) {
  const [most, space] = [scene.names.length < 3 ? 1 : 2, SPACE_NAMES[path.split(".")[0]]];
  const ask =
    most > 1 ? `The dice on the ${space} space, the lower one first` : `The die on the ${space} space`;
  return { path, ask, choices: offer.dieChoices, most, skip: true };
}

/** @param {Scene} scene @param {Side} side @returns {Question[]} */
function holdings(scene, side) {
  const { key, name, has } = side;
  const own = capitalized(key === "rival" ? "the rival’s" : whose(name));
  const counts = HOLDINGS.slice(0, key === "rival" ? 2 : 6).map(([field, noun, most]) => ({
    path: `${key}.${field}`,
    ask: `${own} ${noun}`,
    choices: numbers(most),
  }));
  /** @type {Question} */
  const marker = {
    path: `${key}.track`,
    ask: `${own} space on the passage of time`,
    choices: numbers(20),
    apply: (draft, track) =>
      Object.assign(draft, { [key]: { ...draft[key], track }, "track-order": undefined }),
  };
  const domain = [
    piece(scene, `${key}.card`, has.card, `${own} domain card`, "action", "steward", "diplomat"),
    {
      path: `${key}.lantern`,
      ask: `${own} lantern: tap each reward in it`,
      choices: () => offer.lanternChoices(scene),
      most: ANY,
      name: words,
    },
    {
      path: `${key}.dice`,
      ask: `${own} domain rows that hold a die`,
      choices: offer.tileChoices,
      most: 3,
      skip: true,
    },
  ];
  return [...(key === "rival" ? [] : domain), ...counts, marker, figures(side, own)];
}

/** @param {Side} side @param {string} own @returns {Question} */
function figures({ key, seat, has }, own) {
  /** @param {string} kind */
  const standing = (kind) =>
    (has[kind] ?? []).flatMap((/** @type {number} */ count, /** @type {number} */ place) =>
      range(count).map(() => `${kind}${place}`),
    );
  return {
    path: `${key}.figures`,
    ask: `${own} figures on the board: tap a place once for each`,
    choices: () => offer.figureChoices(seat),
    most: 15,
    places: ["courtiers", "warriors", "gardeners"].map((kind) => `${key}.${kind}`),
    value: [...standing("courtiers"), ...standing("warriors"), ...(has.gardeners ?? [])],
    apply(draft, /** @type {string[]} */ values) {
      /** @param {string} kind @param {number} places */
      const counted = (kind, places) =>
        range(places).map((place) => values.filter((value) => value === `${kind}${place}`).length);
      const gardeners = values.filter((value) => value.includes("-"));
      draft[key] = {
        ...draft[key],
        courtiers: counted("courtiers", 4),
        warriors: counted("warriors", 3),
        gardeners,
      };
    },
  };
}

/** @param {Scene} scene @returns {Question} */
function soloDeck(scene) {
  return {
    path: "solo-deck",
    ask: "The rival’s deck from the top, as far as you know it",
    choices: offer.cardChoices(scene, "solo"),
    most: 9,
    name: () => "an unknown card",
  };
}
