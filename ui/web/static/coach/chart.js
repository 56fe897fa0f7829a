/** A figure over a person's games: a line, with a band or dots around it. */

import { canvas, disc, label, path, stroke } from "../lib/art.js";
import { range } from "../lib/basics.js";

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, FOOT] = [340, 170, 38, 8, 10, 22];
const [GREEN, FAINT, RULE] = ["#2f6b4a", "#6a655a", "#ddd3bd"];
const MOST_DOTS = 150;

/**
 * The games stand evenly apart, so that a holiday leaves no gap.
 * @param {{time: number, line: number, dot?: number, margin?: number}[]} points
 * @param {string} summary For a screen reader.
 * @param {[value: number, name: string][]} [marks] Dashed lines to compare with.
 */
export function chart(points, summary, marks = []) {
  const values = points.flatMap(({ line, dot = line, margin = 0 }) => [line - margin, line + margin, dot]);
  values.push(...marks.map(([value]) => value));
  const ticks = ticksOver(
    values.reduce((a, b) => Math.min(a, b)),
    values.reduce((a, b) => Math.max(a, b)),
  );
  const [low, high] = [ticks[0], ticks[ticks.length - 1]];
  /** @param {number} index */
  const x = (index) =>
    LEFT + (WIDTH - LEFT - RIGHT) * (points.length > 1 ? index / (points.length - 1) : 0.5);
  /** @param {number} value */
  const y = (value) => TOP + ((HEIGHT - TOP - FOOT) * (high - value)) / (high - low);
  /** @param {number} sign */
  const edge = (sign) =>
    points.map(({ line, margin = 0 }, i) => `${x(i).toFixed(1)} ${y(line + sign * margin).toFixed(1)}`);
  /** @param {number} value */
  const across = (value) => `M${LEFT} ${y(value)}H${WIDTH - RIGHT}`;
  /** @param {string | number} text @param {number} at @param {number} down @param {string} anchor */
  const note = (text, at, down, anchor) => label(text, at, down, 11, { fill: FAINT, "text-anchor": anchor });
  const last = points.length - 1;
  const picture = canvas(
    WIDTH,
    HEIGHT,
    ticks.map((tick) => [stroke(across(tick), RULE, 1), note(tick, LEFT - 5, y(tick), "end")]),
    path(`M${[...edge(1), ...edge(-1).reverse()].join("L")}z`, "#2f6b4a22", { stroke: "#2f6b4a22" }),
    points.length <= MOST_DOTS &&
      points.map(({ dot }, i) => dot !== undefined && disc(x(i), y(dot), 2.2, "#b08a2a")),
    marks.map(([value, name]) => [
      stroke(across(value), FAINT, 1, { "stroke-dasharray": "4 4" }),
      note(name, LEFT + 4, y(value) - 7, "start"),
    ]),
    stroke(`M${edge(0).join("L")}`, GREEN, 2.2),
    disc(x(last), y(points[last].line), 3.5, GREEN),
    note(day(points[0].time), LEFT, HEIGHT - 8, "start"),
    last > 0 && note(day(points[last].time), WIDTH - RIGHT, HEIGHT - 8, "end"),
  );
  picture.setAttribute("role", "img");
  picture.setAttribute("aria-label", summary);
  return picture;
}

/** Round numbers from below the least to above the most. @param {number} least @param {number} most */
function ticksOver(least, most) {
  const rough = Math.max(most - least, 4) / 4;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const first = Math.floor(least / step);
  return range(Math.max(2, Math.ceil(most / step) - first + 1)).map((index) => step * (first + index));
}

/** @param {number} time In seconds. */
function day(time) {
  return new Date(1000 * time).toLocaleDateString(undefined, { dateStyle: "medium" });
}
