/** The running scores, by category. */

import { post } from "../lib/api.js";
import { seatName } from "../lib/art.js";
import { capitalized, sum } from "../lib/basics.js";
import { complain } from "../lib/chrome.js";
import { button, html, once } from "../lib/dom.js";

/** @param {import("../lib/types.js").Frame} frame @param {string[]} names */
export function scores({ sheet, over }, names) {
  const title = over ? "Final scores" : "Scores so far";
  if (!sheet) {
    return [
      html("h2", {}, title),
      html("p", { class: "aside" }, "They depend on cards that you have not seen."),
    ];
  }
  /** @param {string} name @param {number[]} values */
  const row = (name, values) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, name),
      values.map((value) => html("td", { class: value ? null : "nil" }, value)),
    );
  const sides = sheet.map((_, side) => html("th", { scope: "col" }, seatName(side, names[side] ?? "Rival")));
  const totals = sheet.map((side) => sum(Object.values(side)));
  const categories = Object.keys(sheet[0]);
  return html(
    "table",
    { class: `scores sides-${sheet.length}`, "aria-label": title },
    html("thead", {}, html("tr", {}, html("td", {}, html("h2", {}, over ? "Final" : "Scores")), sides)),
    html(
      "tbody",
      {},
      categories.map((name) =>
        row(
          capitalized(name),
          sheet.map((side) => side[name]),
        ),
      ),
    ),
    html("tfoot", {}, row("Total", totals)),
  );
}

/** Who won, and by what scores. @param {import("../lib/types.js").Frame} frame @param {string[]} names */
export function result(frame, names) {
  const winners = frame.winners.map((seat) => names[seat]);
  const verb = winners.length > 1 ? "share the win" : winners[0] === "You" ? "win" : "wins";
  const isContest = (frame.sheet?.length ?? 0) > 1;
  const headline = !isContest
    ? "The game is over"
    : winners.length
      ? `${winners.join(" and ")} ${verb}`
      : "The rival wins";
  const totals = (frame.sheet ?? [])
    .map((side, seat) => ({ seat, points: sum(Object.values(side)) }))
    .sort((a, b) => b.points - a.points)
    .map(({ seat, points }) => html("li", {}, seatName(seat, names[seat] ?? "Rival"), html("b", {}, points)));
  return [
    html("h2", { class: "result" }, headline),
    html("ol", { class: "totals", "aria-label": "Final scores" }, totals),
    frame.verdict && html("p", {}, frame.verdict),
  ];
}

/** @param {import("../lib/types.js").Game} game */
export function rematch({ id }) {
  async function start() {
    location.hash = `#/play/${(await post(`games/${id}/rematch`, {})).id}`;
  }
  return button("Rematch", once(start, complain), {
    class: "primary",
    "data-tip": "The same seats, and a new deal.",
  });
}
