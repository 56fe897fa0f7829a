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

/** @param {Decision} decision */
export function findingInWords(decision) {
  return `${decision.text} (${decision.grade}, −${decision.loss_text})`;
}

/** A reason calls the seats p1 to p4. @param {string} reason @param {string[]} names */
export function withNames(reason, names) {
  return reason.replace(/(?<=\b(?:lets|makes) )p([1-4])\b/g, (_, seat) =>
    names[seat - 1].replace(/^You$/, "you"),
  );
}

/** @param {import("../lib/types.js").Reply} reply @param {string[]} names */
export function replyInWords({ seat, text }, names) {
  return `Then ${names[seat].replace(/^You$/, "you")}: ${text}.`;
}

/** @param {string} grade */
function gradeMark(grade) {
  return html("b", { class: `grade ${grade}` }, [SIGNS[grade], grade].filter(Boolean).join(" "));
}

/** The verdict on one decision. @param {Decision} decision @param {string[]} names */
export function verdict(decision, names) {
  if (decision.forced) return html("p", { class: "aside" }, "There was no choice.");
  const isBest = decision.grade === "best";
  return [
    html("p", {}, gradeMark(decision.grade), !isBest && ` It cost ${decision.loss_text}.`),
    !isBest && html("p", {}, html("b", {}, "Better: "), decision.best_text),
    decision.reason &&
      html(
        "p",
        { class: "aside" },
        `The move ${withNames(decision.reason, names)}. `,
        decision.reply && replyInWords(decision.reply, names),
      ),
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
        ` −${decision.loss_text}`,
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
        row("Accuracy", (player) => Math.round(player.accuracy ?? 0)),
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
