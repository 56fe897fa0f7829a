/** What the table adds to a board's drawing: rings, badges, motion, and the arrow keys. */

import { label } from "./art.js";
import { html, svg } from "./dom.js";

const STILL = matchMedia("(prefers-reduced-motion: reduce)");
const MARGIN = 14;
const GLIDE = 420; // ms
const THUMB = 44; // px
const CRAMPED = 36; // px between the centres of two targets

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
  node.animate({ translate }, { duration: GLIDE, easing: "cubic-bezier(.3, 0, .2, 1)" });
}

/**
 * Measures a board as it will be once its pieces have stopped gliding.
 * @template T @param {Element} board @param {() => T} measure
 */
export function atRest(board, measure) {
  const gliding = board
    .getAnimations({ subtree: true })
    .map((motion) => ({ motion, time: motion.currentTime }));
  for (const { motion } of gliding) motion.currentTime = GLIDE;
  const found = measure();
  for (const { motion, time } of gliding) motion.currentTime = time;
  return found;
}

/**
 * Scrolls as little as it takes to show as many of the nodes as can be shown whole.
 * @param {Element[]} nodes @param {number} ceiling @param {number} floor The edges of what is not covered.
 */
export function bringIntoSight(nodes, ceiling, floor) {
  const boxes = nodes.map((node) => node.getBoundingClientRect());
  const most = document.documentElement.scrollHeight - innerHeight;
  const shifts = [
    0,
    ...boxes.flatMap(({ top, bottom }) => [top - ceiling - MARGIN, bottom - floor + MARGIN]),
  ];
  const [best] = shifts
    .map((shift) => Math.min(most, Math.max(0, scrollY + shift)) - scrollY)
    .map((shift) => ({
      shift,
      shown: boxes.filter(({ top, bottom }) => top - shift >= ceiling && bottom - shift <= floor).length,
    }))
    .sort((a, b) => b.shown - a.shown || Math.abs(a.shift) - Math.abs(b.shift));
  const shift = best.shown ? best.shift : boxes[0].top - ceiling;
  scrollTo({ top: scrollY + shift, behavior: STILL.matches ? "instant" : "smooth" });
}

/** The node that a finger meant which missed it: each is at least a thumb wide and high. @param {Element[]} nodes @param {MouseEvent} tap */
export function underThumb(nodes, { clientX, clientY }) {
  const near = nodes.flatMap((node) => {
    const { x, y, width, height } = node.getBoundingClientRect();
    const [dx, dy] = [Math.abs(clientX - x - width / 2), Math.abs(clientY - y - height / 2)];
    const isReached = 2 * dx <= Math.max(THUMB, width) && 2 * dy <= Math.max(THUMB, height);
    return isReached && Math.min(width, height) < THUMB ? [{ node, distance: Math.hypot(dx, dy) }] : [];
  });
  return near.sort((a, b) => a.distance - b.distance)[0]?.node;
}

/** Whether a node is too small for a thumb, with a neighbour within its reach. @param {Element} node @param {Element[]} nodes */
export function isCramped(node, nodes) {
  const own = centre(node);
  return nodes.some((other) => {
    const { x, y } = centre(other);
    return other !== node && Math.max(Math.abs(x - own.x), Math.abs(y - own.y)) < CRAMPED;
  });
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
