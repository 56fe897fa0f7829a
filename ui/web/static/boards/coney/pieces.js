/** Cards as things on the table, with their tooltips and their moves. */

import { centred, group } from "../../lib/art.js";
import { html } from "../../lib/dom.js";
import { explain, face, framed } from "./cards.js";

/** @import {Scene} from "../contract.js" */
/** @import {Child} from "../../lib/dom.js" */

/** The side of an icon's square, in its own units. */
export const ICON = 22;

/** The seat whose turn it is, also while a card is drawn for it. @param {Scene} scene */
export function mover(scene) {
  return Number(scene.position.mover.slice(1)) - 1;
}

/** A card lies in one place only, so a click on it is whatever move names it. @param {Scene} scene @param {string} id @param {string} [remark] @param {Child[]} extras */
export function piece(scene, id, remark = "", ...extras) {
  const card = scene.catalogue.cards[id];
  const text = `${explain(card, scene.catalogue.stores)}\n${remark}`.trim();
  return scene.tip(scene.target(group(face(card), extras), id), text);
}

/** @param {Scene} scene @param {string} id @param {string} [remark] @param {Child[]} extras */
export function loosePiece(scene, id, remark = "", ...extras) {
  return scene.moving(framed(piece(scene, id, remark, extras)), id);
}

/** @param {any} player @returns {string[][]} */
export function rowsOf(player) {
  return [player.row1 ?? [], player.row2 ?? [], player.row3 ?? []];
}

/** An icon for a line of HTML. @param {Child} drawing */
export function icon(drawing) {
  const picture = centred(ICON, drawing);
  picture.classList.add("icon");
  return picture;
}

/** A part of the table with its name above it. @param {string} kind @param {Child} title @param {Child[]} children */
export function zone(kind, title, ...children) {
  return html("div", { class: `zone ${kind}` }, html("h4", {}, title), children);
}
