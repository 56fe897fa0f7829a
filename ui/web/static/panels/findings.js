/** What a review found, in words. */

import { seatName } from "../lib/art.js";
import { capitalized } from "../lib/basics.js";
import { button, html } from "../lib/dom.js";

/** @import {Decision, Review} from "../lib/types.js" */

/** @type {Record<string, string>} */
export const SIGNS = { doubtful: "?!", mistake: "?", blunder: "??" };
const TURNING_POINTS = 6;

/** @param {number} value @param {Review} review */
function amount(value, { unit }) {
  return unit === "win"
    ? `${(100 * value).toFixed(value && Math.abs(value) < 0.1 ? 1 : 0)}%`
    : `${value.toFixed(1)} pts`;
}

/** @param {Decision} decision @param {Review} review */
export function findingInWords(decision, review) {
  return `${decision.text} (${decision.grade}, −${amount(decision.loss, review)})`;
}

/** @param {string} grade */
function gradeMark(grade) {
  return html("b", { class: `grade ${grade}` }, [SIGNS[grade], grade].filter(Boolean).join(" "));
}

/** The verdict on one decision. @param {Decision} decision @param {Review} review */
export function verdict(decision, review) {
  if (decision.forced) return html("p", { class: "aside" }, "There was no choice.");
  const isBest = decision.grade === "best";
  return [
    html("p", {}, gradeMark(decision.grade), !isBest && ` It cost ${amount(decision.loss, review)}.`),
    !isBest && html("p", {}, html("b", {}, "Better: "), decision.best_text),
  ];
}

/** @param {Review} review @param {string[]} names @param {(index: number) => unknown} go */
export function findings(review, names, go) {
  /** @param {string} name @param {(player: Review["players"][number]) => string | number} value */
  const row = (name, value) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, name),
      review.players.map((player) => html("td", {}, player.decisions ? value(player) : "–")),
    );
  const heads = names.map((name, seat) => html("th", { scope: "col" }, seatName(seat, name)));
  const worst = review.findings
    .slice(0, TURNING_POINTS)
    .flatMap((index) => review.decisions.filter((each) => each.index === index));
  /** @param {Decision} decision */
  const point = (decision) =>
    button(
      [
        seatName(decision.seat, names[decision.seat]),
        " ",
        gradeMark(decision.grade),
        ` −${amount(decision.loss, review)}`,
        html("small", {}, `Turn ${decision.turn}: ${decision.text}`),
      ],
      () => go(decision.index),
    );
  return [
    html(
      "table",
      { class: `scores sides-${names.length}`, "aria-label": "How each player did" },
      html("thead", {}, html("tr", {}, html("td", {}, html("h2", {}, "Play")), heads)),
      html(
        "tbody",
        {},
        Object.entries(SIGNS).map(([grade, sign]) =>
          row(`${capitalized(grade)} ${sign}`, (player) => player.grades[grade]),
        ),
        row("Lost", (player) => amount(player.loss, review)),
        row("Luck", (player) => (player.luck < 0 ? "−" : "+") + amount(Math.abs(player.luck), review)),
      ),
    ),
    html("p", { class: "aside" }, review.legend, " ", capitalized(review.remark)),
    worst.length > 0 && [
      html("h2", {}, "Turning points"),
      html(
        "ol",
        { class: "points" },
        worst.map((each) => html("li", {}, point(each))),
      ),
    ],
  ];
}
