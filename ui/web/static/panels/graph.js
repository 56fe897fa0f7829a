/** A review's graph: each seat's prospects over the game, with the mistakes marked. */

import { disc, INK, label, PAPER, SEAT_COLOURS, seatMark, stroke } from "../lib/art.js";
import { fill, html, svg } from "../lib/dom.js";
import { findingInWords, SIGNS } from "./findings.js";

/** @import {Review} from "../lib/types.js" */

const HEIGHT = 118;
const MARGIN = { left: 36, right: 26, top: 11, bottom: 11 };
const DASHES = ["none", "7 3", "2 4", "9 3 2 3"];

export class Graph {
  element = html("div", { class: "graph" });
  /** @type {Review | null} */
  #review = null;
  #index = 0;

  /**
   * @param {number[]} stops The moments that can be shown. They are spaced evenly, so a deal takes no room.
   * @param {string[]} names @param {(index: number) => unknown} go @param {AbortSignal} signal
   */
  constructor(stops, names, go, signal) {
    this.stops = stops;
    this.names = names;
    this.go = go;
    addEventListener("resize", () => this.#draw(), { signal });
  }

  /** @param {Review} review */
  show(review) {
    this.#review = review;
    this.#draw();
  }

  /** @param {number} index */
  point(index) {
    this.#index = index;
    this.#draw();
  }

  #draw() {
    const review = this.#review;
    if (!review) return;
    const width = this.element.clientWidth;
    const [inner, steps] = [width - MARGIN.left - MARGIN.right, Math.max(1, this.stops.length - 1)];
    const [low, high] = extent(review);
    /** @param {number} index */
    const x = (index) => MARGIN.left + (inner * this.stops.findIndex((stop) => stop >= index)) / steps;
    /** @param {number} value */
    const y = (value) => MARGIN.top + ((high - value) / (high - low)) * (HEIGHT - MARGIN.top - MARGIN.bottom);
    /** @param {MouseEvent} event */
    const onclick = (event) => {
      const share = (event.clientX - this.element.getBoundingClientRect().left - MARGIN.left) / inner;
      this.go(this.stops[Math.round(Math.min(1, Math.max(0, share)) * (this.stops.length - 1))]);
    };
    const grid = [low, (low + high) / 2, high].map((value) => [
      stroke(`M${MARGIN.left} ${y(value)}h${inner}`, "#ddd3bd"),
      label(review.unit === "win" ? `${100 * value}%` : value, 15, y(value), 11, {
        fill: "#6a655a",
        "font-weight": 400,
      }),
    ]);
    const title = review.unit === "win" ? "Win chances over the game" : "Expected points over the game";
    fill(
      this.element,
      svg(
        "svg",
        { width, height: HEIGHT, role: "img", "aria-label": title, onclick },
        grid,
        stroke(`M${x(this.#index)} 2V${HEIGHT - 2}`, "#f2b21b", 3),
        review.graph.map((points, seat) =>
          line(
            points.map(([index, value]) => [x(index), y(value)]),
            seat,
          ),
        ),
        this.#marks(review, x, y),
      ),
    );
  }

  /** @param {Review} review @param {(index: number) => number} x @param {(value: number) => number} y */
  #marks(review, x, y) {
    const found = review.decisions.filter((decision) => decision.grade in SIGNS);
    return found.map((decision) => {
      const [, value = 0] = review.graph[decision.seat].findLast(([index]) => index <= decision.index) ?? [];
      /** @param {MouseEvent} event */
      const onclick = (event) => {
        event.stopPropagation();
        this.go(decision.index);
      };
      const tip = `${this.names[decision.seat]}: ${findingInWords(decision)}`;
      return svg(
        "g",
        {
          class: `finding ${decision.grade}`,
          transform: `translate(${x(decision.index)} ${y(value)})`,
          "data-tip": tip,
          onclick,
        },
        disc(0, 0, 9, INK, { stroke: PAPER, "stroke-width": 1.5 }),
        label(SIGNS[decision.grade], 0, 0.5, 11, { fill: "#fff", "font-weight": 700 }),
      );
    });
  }
}

/** @param {number[][]} points @param {number} seat */
function line(points, seat) {
  if (!points.length) return null;
  const [x, y] = points[points.length - 1];
  const mark = svg("g", { transform: `translate(${x + 13} ${y}) scale(.8)` }, seatMark(seat));
  return [stroke(`M${points.join("L")}`, SEAT_COLOURS[seat], 2, { "stroke-dasharray": DASHES[seat] }), mark];
}

/** @param {Review} review */
function extent({ unit, graph }) {
  const values = graph.flat().map(([, value]) => value);
  if (unit === "win" || !values.length) return [0, 1];
  return [2 * Math.floor(Math.min(...values) / 2), 2 * Math.floor(Math.max(...values) / 2) + 2];
}
