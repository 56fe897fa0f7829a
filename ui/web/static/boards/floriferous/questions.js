/** What the editor asks about a position. */

import { capitalized, range } from "../../lib/basics.js";
import { ANY, numbers, whose } from "../../lib/questions.js";
import { seatKey } from "../../lib/seats.js";
import { cardChoices, cardPicture, cellChoices, GARDEN_KINDS } from "./choosing.js";
import { isPassed, isUndealt, rowsOf } from "./garden.js";

/** @import {Board, Question, Scene} from "../contract.js" */

const HELD = [...GARDEN_KINDS, "desire"];

/** @type {NonNullable<Board["emptyTable"]>} */
export function emptyTable({ position, names }) {
  const { garden, crow } = structuredClone(position);
  const seats = names.map((_, seat) => [seatKey(seat), { row: seat + 1, cards: [], stones: 0, claims: {} }]);
  const solo = crow && { crow: { hoard: 0, tea: true, drawn: [] } };
  return {
    day: 1,
    column: 1,
    bounties: ["", "", ""],
    garden,
    discards: [],
    ...Object.fromEntries(seats),
    ...solo,
  };
}

/** @type {NonNullable<Board["questions"]>} */
export function questions(scene) {
  const { position, names } = scene;
  const rows = rowsOf(position);
  const columns = rows[0][1].length;
  return [
    {
      path: "day",
      ask: "Which day is it?",
      choices: numbers(3, 1),
      apply(draft, day) {
        draft.day = day;
        if (isUnfinished(draft)) walkTo(draft, day === 2 ? columns : 1);
      },
    },
    {
      path: "column",
      ask: "In which column is the next card taken? Count from the left.",
      choices: numbers(columns, 1),
      apply: walkTo,
    },
    ...range(3).map((slot) => ({
      path: `bounties.${slot}`,
      ask: `Bounty ${slot + 1} of 3`,
      choices: () => cardChoices(scene, ["bounty"]),
      open: !position.bounties[slot],
    })),
    ...rows.flatMap(([name, cells], row) => cells.map((_, column) => cell(scene, name, row, column))),
    ...names.flatMap((_, seat) => player(scene, seat)),
    ...(position.crow ? crow(scene) : []),
    {
      path: "discards",
      ask: "Cards that were left behind, as far as anyone remembers",
      choices: () => cardChoices(scene, HELD),
      most: ANY,
    },
  ];
}

/** @param {any} draft */
function isUnfinished(draft) {
  return rowsOf(draft).some(([, cells]) => cells.some(isUndealt));
}

/** While the garden is being entered, nobody is asked about the columns behind the pawns. @param {any} draft @param {number} column */
function walkTo(draft, column) {
  const was = { day: draft.day, column: draft.column };
  draft.column = column;
  for (const [, cells] of isUnfinished(draft) ? rowsOf(draft) : []) {
    for (const [index, written] of cells.entries()) {
      if (isPassed(draft, index) && /^[.?]/.test(written)) cells[index] = "-";
      else if (!isPassed(draft, index) && isPassed(was, index) && written === "-") cells[index] = ".";
    }
  }
}

/** @param {Scene} scene @param {string} name @param {number} row @param {number} column @returns {Question} */
function cell(scene, name, row, column) {
  const { position } = scene;
  const written = position.garden[name][column];
  const isUnturned = written.startsWith("?") && column + 1 !== position.column;
  return {
    path: `garden.${name}.${column}`,
    ask: `The ${name === "desires" ? "desire in" : `card in row ${row + 1},`} column ${column + 1}`,
    choices: () => cellChoices(scene, name === "desires", written),
    open: isUndealt(written),
    skip: !isUndealt(written) && (isPassed(position, column) || isUnturned),
    unlisted: true,
  };
}

/** @param {Scene} scene @param {number} seat @returns {Question[]} */
function player(scene, seat) {
  const { position, catalogue, names } = scene;
  const [key, own, rows] = [seatKey(seat), whose(names[seat]), rowsOf(position).length];
  const claims = () =>
    position.bounties.filter(Boolean).flatMap((/** @type {string} */ id) =>
      range(position.day - 1).map((day) => ({
        value: `${id}=${day + 1}`,
        text: `the ${catalogue.cards[id].text}, on day ${day + 1}`,
        picture: cardPicture(catalogue.cards[id], `day ${day + 1}`),
      })),
    );
  return [
    {
      path: `${key}.cards`,
      ask: `${capitalized(own)} cards, desires too`,
      choices: () => cardChoices(scene, HELD),
      most: ANY,
    },
    {
      path: `${key}.stones`,
      ask: `${capitalized(own)} stones`,
      choices: numbers(names.length > 1 ? 21 : 42),
    },
    {
      path: `${key}.row`,
      ask: `In which row, from the top, is ${own} pawn?`,
      choices: numbers(rows, 1),
      places: [`${key}.row`, `${key}.moved`],
      skip: names.length === 1,
    },
    {
      path: `${key}.claims`,
      ask: `${capitalized(own)} bounties, each with the day on which it was claimed`,
      choices: claims,
      most: 3,
      value: Object.entries(position[key].claims ?? {}).map((claim) => claim.join("=")),
      name: () => "an earlier claim",
      apply(draft, /** @type {string[]} */ values) {
        const pairs = values.map((value) => value.split("="));
        draft[key].claims = Object.fromEntries(pairs.map(([id, day]) => [id, Number(day)]));
      },
      skip: position.day === 1,
    },
  ];
}

/** @param {Scene} scene @returns {Question[]} */
function crow(scene) {
  const tea = [
    { value: true, text: "I still have it" },
    { value: false, text: "it is spent" },
  ];
  return [
    {
      path: "crow.hoard",
      ask: "Stones in the crow’s hoard",
      choices: numbers(24),
      skip: scene.position.day === 1,
    },
    { path: "crow.tea", ask: "Your cup of tea", choices: () => tea },
    {
      path: "crow.drawn",
      ask: "The crow’s actions since the last shuffle",
      choices: () => cardChoices(scene, ["crow"]),
      most: ANY,
    },
  ];
}
