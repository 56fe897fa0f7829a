/** What the position editor offers for a place. */

import { range } from "../../lib/basics.js";
import { seatKey } from "../../lib/seats.js";
import { explain, face, framed, goodsText, hutchCard, stored } from "./cards.js";
import { rowsOf } from "./pieces.js";

/** @import {Choice, Scene} from "../contract.js" */

const SOME = 4; // offered for a store without a limit; the form takes any number

/** @param {Scene} scene @returns {Choice[]} */
export function cardChoices(scene) {
  const { cards, stores } = scene.catalogue;
  return Object.values(cards).map((card) => ({
    value: card.id,
    text: explain(card, stores),
    picture: framed(face(card)),
  }));
}

/**
 * One card can renumber the whole grid (CO-19), so each choice is all of the seat.
 * @param {Scene} scene @param {number} seat @param {number} row @param {number} column @returns {Choice[]}
 */
export function cellChoices(scene, seat, row, column) {
  const player = scene.position[seatKey(seat)];
  return [
    { value: ".", text: "an empty cell" },
    { value: "hutch", text: "a hutch", picture: framed(hutchCard()) },
    ...cardChoices(scene),
  ].map((choice) => ({ ...choice, value: withCell(player, row, column, choice.value) }));
}

/** @param {any} player @param {number} row @param {number} column @param {string} content */
function withCell(player, row, column, content) {
  const kept = rowsOf(player)
    .flatMap((ids, down) => ids.map((id, across) => ({ id, row: down + 1, column: across + 1 })))
    .filter((cell) => cell.row !== row || cell.column !== column);
  const cells = [...kept, { id: content, row, column }].filter(({ id }) => id !== ".");
  const top = Math.min(...cells.map((cell) => cell.row));
  const left = Math.min(...cells.map((cell) => cell.column));
  /** @type {string[][]} */
  const rows = [[], [], []];
  for (const cell of cells) rows[cell.row - top][cell.column - left] = cell.id;
  const [row1, row2, row3] = rows.map((ids) => Array.from(ids, (id) => id ?? "."));
  const ids = cells.map(({ id }) => id);
  const stores = Object.fromEntries(Object.entries(player.stored ?? {}).filter(([id]) => ids.includes(id)));
  const hutches = player.hutches?.slice(0, ids.filter((id) => id === "hutch").length);
  return { ...player, row1, row2, row3, stored: stores, hutches, slots: undefined };
}

/** @param {Scene} scene @param {number} seat @param {string} id @returns {Choice[]} */
export function storeChoices(scene, seat, id) {
  const [player, card] = [scene.position[seatKey(seat)], scene.catalogue.cards[id]];
  const { name, kind, number } = card.ability;
  const most = number || SOME;
  /** @type {string[]} */
  const kinds = [...(name === "storeset" || kind === "A" ? "HCP" : kind)];
  const heaps = kinds.reduce(
    (found, letter) => found.flatMap((heap) => range(most + 1).map((count) => heap + letter.repeat(count))),
    [""],
  );
  return heaps
    .filter((heap) => name === "storeset" || heap.length <= most)
    .map((heap) => ({
      value: { ...player, stored: { ...player.stored, [id]: heap } },
      text: `${goodsText(heap)} stored`,
      picture: framed(face(card), stored(heap)),
    }));
}
