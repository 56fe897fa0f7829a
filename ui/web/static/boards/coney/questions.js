/** What the editor asks about a position. */

import { capitalized, range } from "../../lib/basics.js";
import { ANY, numbers, whose } from "../../lib/questions.js";
import { seatKey } from "../../lib/seats.js";
import { back, framed, looks } from "./cards.js";
import { cardChoices, cellChoices, storeChoices, withCell } from "./editing.js";
import { rowsOf } from "./pieces.js";

/** @import {Board, Question, Scene} from "../contract.js" */

const HAND = 4;

/** @type {NonNullable<Board["emptyTable"]>} */
export function emptyTable({ names, known }) {
  const seats = names.map((_, seat) => {
    const hand = known.includes(seat) ? [] : range(HAND).map(() => "?");
    return [
      seatKey(seat),
      { row1: [], row2: [], row3: [], hay: 0, carrots: 0, pellets: 0, hand, reserve: [] },
    ];
  });
  return { mover: "p1", market: [], discards: [], ...Object.fromEntries(seats) };
}

/** @type {NonNullable<Board["questions"]>} */
export function questions(scene) {
  const cards = () => cardChoices(scene);
  const movers = scene.names.map((text, seat) => ({ value: seatKey(seat), text }));
  return [
    { path: "mover", ask: "Whose turn starts now?", choices: () => movers },
    { path: "market", ask: "The three cards in the market", choices: cards, most: 3 },
    ...scene.names.flatMap((_, seat) => player(scene, seat)),
    { path: "discards", ask: "The discard pile, as far as you care to enter it", choices: cards, most: ANY },
  ];
}

/** @param {Scene} scene @param {number} seat @returns {Question[]} */
function player(scene, seat) {
  const [key, own] = [seatKey(seat), whose(scene.names[seat])];
  const has = scene.position[key];
  const cells = range(25).map((index) => cell(scene, seat, Math.floor(index / 5), index % 5));
  const stores = rowsOf(has)
    .flat()
    .filter((id) => scene.catalogue.cards[id]?.ability.name.startsWith("store"))
    .map((id) => store(scene, seat, id));
  return [
    ...cells,
    {
      path: `${key}.farm`,
      ask: `${capitalized(own)} farm: tap a cell, and then its card. Tap Next when it is whole.`,
      spots: cells.map(({ path }) => path),
    },
    ...stores,
    hand(scene, seat),
    {
      path: `${key}.reserve`,
      ask: `${capitalized(own)} reserve`,
      choices: () => cardChoices(scene),
      most: ANY,
    },
    ...["hay", "carrots", "pellets"].map((good) => ({
      path: `${key}.${good}`,
      ask: `${capitalized(own)} ${good} in stock`,
      choices: numbers(Math.max(29, has[good] + 10)),
    })),
  ];
}

/** Rows and columns are numbered as in CO-19. @param {Scene} scene @param {number} seat @param {number} row @param {number} column @returns {Question} */
function cell(scene, seat, row, column) {
  const key = seatKey(seat);
  const value = rowsOf(scene.position[key])[row - 1]?.[column - 1] ?? ".";
  return {
    path: `${key}.cell.${row}.${column}`,
    ask: `A cell of ${whose(scene.names[seat])} farm`,
    choices: () => cellChoices(scene),
    value,
    places: value === "." ? [] : [`${key}.row${row}.${column - 1}`],
    apply: (draft, content) =>
      Object.assign(draft, { [key]: withCell(draft[key] ?? {}, row, column, content) }),
    skip: true,
    unlisted: true,
  };
}

/** @param {Scene} scene @param {number} seat @param {string} id @returns {Question} */
function store(scene, seat, id) {
  const key = seatKey(seat);
  return {
    path: `${key}.stored.${id}`,
    ask: `What is stored on ${whose(scene.names[seat])} ${looks(scene.catalogue.cards[id])}?`,
    choices: () => storeChoices(scene, id),
    apply: (draft, heap) => Object.assign(draft[key], { stored: { ...draft[key].stored, [id]: heap } }),
  };
}

/** @param {Scene} scene @param {number} seat @returns {Question} */
function hand(scene, seat) {
  const [key, own, isKnown] = [seatKey(seat), whose(scene.names[seat]), scene.known.includes(seat)];
  const unknown = () => (isKnown ? [] : [{ value: "?", text: "an unknown card", picture: framed(back()) }]);
  return {
    path: `${key}.hand`,
    ask: `${capitalized(own)} hand${isKnown ? "" : ": a back for each card that you do not know"}`,
    choices: () => [...unknown(), ...cardChoices(scene)],
    most: scene.position.turn ? ANY : HAND,
    places: ["hand", "seen", "hutches", "masked", "slots"].map((field) => `${key}.${field}`),
    apply(draft, /** @type {string[]} */ ids) {
      const seen = draft[key]?.seen?.filter((/** @type {string} */ id) => ids.includes(id));
      const masked = (!isKnown && !ids.includes("?")) || undefined;
      draft[key] = { ...draft[key], hand: ids, seen, masked };
    },
  };
}
