/** What all boards draw alike. A seat has a shape and a number as well as a colour. */

import { html, svg } from "./dom.js";

/** @import {Attributes, Child} from "./dom.js" */

export const INK = "#2b2a26";
export const PAPER = "#fffdf7";
export const SEAT_COLOURS = ["#1f66b0", "#c2412d", "#6b4aa0", "#8a6a00"];

const SEAT_SHAPES = [
  "M0-10a10 10 0 1 0 .01 0z",
  "M-7-9H7q2 0 2 2V7q0 2-2 2H-7q-2 0-2-2V-7q0-2 2-2z",
  "M0-12 12 0 0 12-12 0z",
  "M0-11 11-3 7 10H-7L-11-3z",
];

/** An `<svg>` with its own units. @param {number} width @param {number} height @param {Child[]} children */
export function canvas(width, height, ...children) {
  return svg("svg", { viewBox: `0 0 ${width} ${height}` }, children);
}

/** An icon in a square `<svg>` of its own. @param {number} size @param {Child} drawing Around the origin. */
export function centred(size, drawing) {
  return canvas(size, size, at(size / 2, size / 2, drawing));
}

/** A card in an `<svg>` of its own, with room for its outline. @param {{width: number, height: number}} size @param {Child[]} face */
export function mounted({ width, height }, ...face) {
  return canvas(width + 2, height + 2, at(1, 1, face));
}

/** The attributes of an outline. @param {number} width @param {string} [colour] */
export function pen(width, colour = INK) {
  return { stroke: colour, "stroke-width": width };
}

/** @param {Child[]} children */
export function group(...children) {
  return svg("g", {}, children);
}

/** A group whose origin is at x, y. @param {number} x @param {number} y @param {Child[]} children */
export function at(x, y, ...children) {
  return svg("g", { transform: `translate(${x} ${y})` }, children);
}

/** @param {number} factor @param {Child[]} children */
export function scaled(factor, ...children) {
  return svg("g", { transform: `scale(${factor})` }, children);
}

/** @param {string} d @param {string} fill @param {Attributes} [attributes] */
export function path(d, fill, attributes = {}) {
  return svg("path", { d, fill, "stroke-linejoin": "round", "stroke-linecap": "round", ...attributes });
}

/**
 * A path that is not filled.
 * @param {string} d @param {string} colour @param {number} [width] Left out, it is that of the group around it.
 * @param {Attributes} [attributes]
 */
export function stroke(d, colour, width, attributes = {}) {
  return path(d, "none", { stroke: colour, "stroke-width": width, ...attributes });
}

/** @param {number} cx @param {number} cy @param {number} r @param {string} fill @param {Attributes} [attributes] */
export function disc(cx, cy, r, fill, attributes = {}) {
  return svg("circle", { cx, cy, r, fill, ...attributes });
}

/**
 * @param {number} cx @param {number} cy @param {number} rx @param {number} ry @param {string} fill
 * @param {Attributes} [attributes]
 */
export function oval(cx, cy, rx, ry, fill, attributes = {}) {
  return svg("ellipse", { cx, cy, rx, ry, fill, ...attributes });
}

/** A rounded rectangle from the origin. @param {number} width @param {number} height @param {string} fill @param {Attributes} [attributes] */
export function box(width, height, fill, attributes = {}) {
  return svg("rect", { width, height, rx: 8, fill, ...attributes });
}

/**
 * Text that is centred on x, y.
 * @param {string | number} text @param {number} x @param {number} y @param {number} size
 * @param {Attributes} [attributes]
 */
export function label(text, x, y, size, attributes = {}) {
  const anchor = { "text-anchor": "middle", "dominant-baseline": "central" };
  return svg(
    "text",
    { x, y, "font-size": size, "font-weight": 600, fill: INK, ...anchor, ...attributes },
    text,
  );
}

/**
 * An icon and how many there are, in HTML. The CSS property `--icon` sets the icon's size on the page.
 * @param {number} size The icon's, in its own units. @param {Child} drawing Around the origin.
 * @param {number | null} amount @param {Attributes} [attributes]
 */
export function iconCount(size, drawing, amount, attributes = {}) {
  return html("span", { class: "count", ...attributes }, centred(size, drawing), amount);
}

/** A seat's token, about 22 units wide around the origin. @param {number} seat @param {string | number} [text] */
export function seatMark(seat, text = seat + 1) {
  const shape = path(SEAT_SHAPES[seat], SEAT_COLOURS[seat], { stroke: PAPER, "stroke-width": 1.5 });
  return group(shape, label(text, 0, 0.5, 12, { fill: "#fff", "font-weight": 700 }));
}

/** A seat's figure, 36 by 52 units around the origin. @param {number} seat */
export function pawn(seat) {
  const outline = "M-6-7a11 11 0 1 1 12 0C8 5 17 12 17 21q0 5-17 5t-17-5C-17 12-8 5-6-7z";
  return group(
    oval(0, 24, 19, 5, "#0003"),
    path(outline, SEAT_COLOURS[seat], { stroke: PAPER, "stroke-width": 2 }),
    disc(-4, -19, 3, "#fff6"),
    label(seat + 1, 0, 13, 17, { fill: "#fff", "font-weight": 700 }),
  );
}

/** A seat's mark for a line of HTML. @param {number} seat */
export function seatIcon(seat) {
  return svg("svg", { class: "seat-icon", viewBox: "-13 -13 26 26", "aria-hidden": "true" }, seatMark(seat));
}

/** A seat's mark and name, in HTML. @param {number} seat @param {string} name */
export function seatName(seat, name) {
  return html("span", { class: "seat-name" }, seatIcon(seat), html("bdi", {}, name));
}

/**
 * The heading of a `.seat-panel`, which says whether the seat is to move.
 * @param {import("../boards/contract.js").Scene} scene @param {number} seat @param {Child[]} extras
 */
export function seatHeading(scene, seat, ...extras) {
  const toMove = scene.actor === seat && html("span", { class: "to-move" }, "to move");
  return html("h3", {}, seatName(seat, scene.names[seat]), toMove, html("span", { class: "extras" }, extras));
}
