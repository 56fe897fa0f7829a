/** A farm on its floating grid. */

import { at, box, canvas, group, pen, stroke } from "../../lib/art.js";
import { range } from "../../lib/basics.js";
import { seatKey } from "../../lib/seats.js";
import { goodsText, HEIGHT, hutchCard, stored, storeOf, WIDTH } from "./cards.js";
import { mover, piece, rowsOf } from "./pieces.js";

/** @import {Scene} from "../contract.js" */
/** @typedef {{number: number, start: number, size: number}} Track A row or a column, numbered as in CO-19. */

const GAP = 8;
const HUTCH = "A hutch. It fills a cell and scores nothing, and no placement rule counts it.";

/** @param {Scene} scene @param {number} seat */
export function farm(scene, seat) {
  const rows = rowsOf(scene.position[seatKey(seat)]);
  const height = rows.findLastIndex((row) => row.length) + 1;
  const width = Math.max(...rows.map((row) => row.length));
  const cells = tracks(height, HEIGHT).flatMap((row) =>
    tracks(width, WIDTH).map((column) => {
      const content = rows[row.number - 1]?.[column.number - 1] ?? ".";
      const node = content === "." ? plot(scene, seat, row, column) : tenant(scene, seat, content);
      const path = `${seatKey(seat)}.cell.${row.number}.${column.number}`;
      const placed = at(column.start, row.start, scene.editable(node, path));
      return content in scene.catalogue.cards ? scene.moving(placed, content) : placed;
    }),
  );
  const [across, down] = [3 * WIDTH + 4 * GAP, 3 * HEIGHT + 4 * GAP];
  const picture = canvas(across, down, box(across, down, "#cfe2b4", { rx: 14 }), cells);
  picture.classList.add("farm");
  return picture;
}

/**
 * A farm that spans two cards can grow to either side, so each side gets half a card's room.
 * @param {number} span @param {number} size @returns {Track[]}
 */
function tracks(span, size) {
  const half = (size - GAP) / 2;
  const sizes = span === 2 ? [half, size, size, half] : [size, size, size];
  return range(sizes.length).map((index) => ({
    number: span === 3 ? index + 1 : index,
    start: sizes.slice(0, index).reduce((sum, each) => sum + each + GAP, GAP),
    size: sizes[index],
  }));
}

/** An empty cell. @param {Scene} scene @param {number} seat @param {Track} row @param {Track} column */
function plot(scene, seat, row, column) {
  const token = `r${row.number}c${column.number}`;
  const move = seat === mover(scene) && scene.moves.find((each) => each.token === token);
  const ground = box(column.size, row.size, move ? "#fff6d6" : "#bfd7a0");
  if (!move) return scene.editing ? scene.tip(group(ground), "An empty cell") : group(ground);
  const plus = at(column.size / 2, row.size / 2, stroke("M-13 0H13M0-13V13", "#a87400", 5));
  return scene.tip(scene.target(group(ground, plus), token), "Put it here");
}

/** @param {Scene} scene @param {number} seat @param {string} id */
function tenant(scene, seat, id) {
  if (id === "hutch") return scene.tip(group(hutchCard()), HUTCH);
  const letters = scene.position[seatKey(seat)].stored?.[id] ?? "";
  const frame = { x: -2, y: -2, rx: 10, ...pen(4, "#23402f") };
  return piece(
    scene,
    id,
    letters && `Stored here: ${goodsText(letters)}.`,
    store(scene, seat, id, letters),
    scene.position.turn?.chosen === id && box(WIDTH + 4, HEIGHT + 4, "none", frame),
  );
}

/** In the editor an empty store is drawn too. @param {Scene} scene @param {number} seat @param {string} id @param {string} letters */
function store(scene, seat, id, letters) {
  if (!scene.editing || !storeOf(scene.catalogue.cards[id])) return letters && stored(letters);
  const tray = scene.tip(stored(letters), `Stored here: ${goodsText(letters)}.`);
  return scene.editable(tray, `${seatKey(seat)}.stored.${id}`);
}
