/** What the table adds to a board's drawing: rings, badges, motion, and the arrow keys. */

import { label } from "./art.js";
import { html, svg } from "./dom.js";

const STILL = matchMedia("(prefers-reduced-motion: reduce)");
const MARGIN = 16;

/** Draws a ring around an SVG group, which also makes all of its box clickable. @param {Element} node */
export function ring(node) {
  if (!(node instanceof SVGGElement) || node.querySelector(":scope > .ring")) return;
  const { x, y, width, height } = node.getBBox();
  const gap = 1.5 / zoom(node);
  const sides = { x: x - gap, y: y - gap, width: width + 2 * gap, height: height + 2 * gap };
  node.append(svg("rect", { class: "ring", rx: 6 * gap, ...sides }));
}

/** Pins a hint to the top of a node, at one size whatever the board's scale. @param {Element} node @param {string} text @param {boolean} isBest */
export function badge(node, text, isBest) {
  const kind = isBest ? "badge best" : "badge";
  if (!(node instanceof SVGGElement && node.ownerSVGElement)) {
    return node.append(html("span", { class: kind }, text));
  }
  // It goes on top of the whole drawing, where no neighbour covers it.
  const root = node.ownerSVGElement;
  const { left, top, width } = node.getBoundingClientRect();
  const own = node.dataset.badge?.split(" ").map(Number);
  const onScreen = own
    ? new DOMPoint(...own).matrixTransform(node.getScreenCTM() ?? undefined)
    : new DOMPoint(left + width / 2, top + 1);
  const place = onScreen.matrixTransform(root.getScreenCTM()?.inverse());
  const length = 7 * text.length + 14;
  root.append(
    svg(
      "g",
      { class: kind, transform: `translate(${place.x} ${place.y}) scale(${1 / zoom(root)})` },
      svg("rect", { x: -length / 2, y: -10, width: length, height: 20, rx: 10 }),
      label(text, 0, 0.5, 11.5),
    ),
  );
}

/** Where a node's centre is on the page. @param {Element} node */
export function centre(node) {
  const { left, top, width, height } = node.getBoundingClientRect();
  return new DOMPoint(left + width / 2 + scrollX, top + height / 2 + scrollY);
}

/** @param {Element} node @param {DOMPoint} from @param {DOMPoint} to */
export function glide(node, from, to) {
  const [dx, dy] = [from.x - to.x, from.y - to.y];
  if (Math.hypot(dx, dy) < 2 || STILL.matches) return;
  const scale = node.parentNode instanceof SVGGraphicsElement ? zoom(node.parentNode) : 1;
  const translate = [`${dx / scale}px ${dy / scale}px`, "0px 0px"];
  node.animate({ translate }, { duration: 420, easing: "cubic-bezier(.3, 0, .2, 1)" });
}

/** Scrolling is smooth, unless the user asks for less motion. */
export function scrollBehavior() {
  return STILL.matches ? "instant" : "smooth";
}

/** Scrolls to the nearest of the nodes, unless one is in sight. @param {Element[]} nodes @param {Element} cover A panel that may lie over them. */
export function bringIntoSight(nodes, cover) {
  const panel = cover.getBoundingClientRect();
  const distances = nodes.map((node) => {
    const { top, bottom, right } = node.getBoundingClientRect();
    const floor = (right > panel.left ? panel.top : innerHeight) - MARGIN;
    return top + bottom < 0 ? top - MARGIN : top + bottom > 2 * floor ? bottom - floor : 0;
  });
  const [top = 0] = distances.sort((a, b) => Math.abs(a) - Math.abs(b));
  if (top) scrollBy({ top, behavior: scrollBehavior() });
}

/** @type {Record<string, [number, number]>} */
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** The arrow keys lead from one thing on the board to the next. @param {KeyboardEvent} event @param {Element} board */
export function roam(event, board) {
  const direction = DIRECTIONS[event.key];
  if (!direction || !(event.target instanceof Element) || !event.target.matches(":focus-visible")) return;
  event.preventDefault();
  const from = centre(event.target);
  const ahead = [...board.querySelectorAll("[tabindex]")].flatMap((node) => {
    const to = centre(node);
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    const along = dx * direction[0] + dy * direction[1];
    return along > 4 ? [{ node, cost: along + 3 * Math.abs(dx * direction[1] + dy * direction[0]) }] : [];
  });
  const next = ahead.sort((a, b) => a.cost - b.cost)[0]?.node;
  if (next instanceof HTMLElement || next instanceof SVGElement) next.focus();
}

/** Pixels for each unit. @param {SVGGraphicsElement} node */
function zoom(node) {
  const matrix = node.getScreenCTM();
  return (matrix && Math.hypot(matrix.a, matrix.b)) || 1;
}
