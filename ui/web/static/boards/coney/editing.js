/** What the position editor offers for a place. */

import { range } from "../../lib/basics.js";
import { explain, face, framed, goodsText, hutchCard, stored, storeOf } from "./cards.js";
import { rowsOf } from "./pieces.js";

/** @import {Choice, Scene} from "../contract.js" */

const SOME = 6; // offered for a store without a limit

/** @param {Scene} scene @returns {Choice[]} */
export function cardChoices(scene) {
  const { cards, stores } = scene.catalogue;
  return Object.values(cards).map((card) => ({
    value: card.id,
    card: card.id,
    text: explain(card, stores),
    picture: framed(face(card)),
  }));
}

/** @param {Scene} scene @returns {Choice[]} */
export function cellChoices(scene) {
  return [
    { value: ".", text: "an empty cell" },
    { value: "hutch", text: "a hutch", picture: framed(hutchCard()) },
    ...cardChoices(scene),
  ];
}

/**
 * One card can renumber the whole grid (CO-19).
 * @param {any} player @param {number} row @param {number} column @param {string} content
 */
export function withCell(player, row, column, content) {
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

/** @param {Scene} scene @param {string} id @returns {Choice[]} */
export function storeChoices(scene, id) {
  const card = scene.catalogue.cards[id];
  const { name, kind, number } = storeOf(card) ?? card.ability;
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
      value: heap,
      text: `${goodsText(heap)} stored`,
      picture: framed(face(card), stored(heap)),
    }));
}
