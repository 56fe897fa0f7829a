/** A person's progress in one game: rating, accuracy and score over time, and where the points are lost. */

import { post } from "../lib/api.js";
import { capitalized, counted } from "../lib/basics.js";
import { complain, confirmFirst, masthead } from "../lib/chrome.js";
import { button, fill, html, once, select } from "../lib/dom.js";
import { useWording } from "../lib/wording.js";
import { exportButton } from "../panels/data.js";
import { chart } from "./chart.js";
import { reviewed } from "./exercises.js";
import { RATING_NOTE, ratingInWords } from "./overview.js";
import { currentPerson, personChooser, YOU } from "./people.js";

/** @import {Child} from "../lib/dom.js" */
/**
 * @typedef {object} Progress As coach/results.py and engine/coach/progress.py write it.
 * @property {string} title
 * @property {string} person
 * @property {string[]} people
 * @property {string} standIn
 * @property {string} spec
 * @property {string[]} specs
 * @property {number} games
 * @property {number} wins
 * @property {import("./overview.js").Standing | null} standing
 * @property {{level: number, rating: number, margin: number}[]} levels
 * @property {[time: number, rating: number, margin: number][]} rating
 * @property {[time: number, value: number, mean: number][]} accuracy
 * @property {[time: number, value: number, mean: number][]} score
 * @property {number | null} bestScore
 * @property {{name: string, own: number, best: number | null}[]} categories
 * @property {Record<string, number>} phases
 * @property {number} recent
 * @property {number} smoothing
 * @property {string[]} unreviewed
 */

/** @param {HTMLElement} root @param {AbortSignal} signal @param {string} game */
export async function progressPage(root, signal, game = "") {
  useWording(null);
  let spec = "";
  const again = () => draw().catch(complain);
  /** @param {string} chosen */
  function choose(chosen) {
    spec = chosen;
    again();
  }
  async function draw() {
    /** @type {Progress} */
    const found = await post("coach/progress", { person: currentPerson(), game, spec }, signal);
    const { title, person, games, wins, specs } = found;
    /** @type {[string, string][]} */
    const variants = specs.map((each) => [each, each.split(":")[1].replaceAll(",", ", ")]);
    masthead(title);
    fill(
      root,
      html(
        "div",
        { class: "start progress" },
        html(
          "header",
          {},
          html("h1", {}, person === YOU ? "Your progress" : ["The progress of ", html("bdi", {}, person)]),
          personChooser(person, found.people, again),
          specs.length > 1 &&
            html("label", { class: "person" }, "Games with", select(variants, found.spec, choose)),
        ),
        html(
          "p",
          {},
          games ? `${counted(games, "game")} finished, ${+wins.toFixed(1)} won.` : "No finished game yet.",
          found.standIn && ` Stand-ins are used for ${found.standIn}.`,
        ),
        html(
          "div",
          { class: "figures" },
          rating(found),
          games > 0 && [score(found), accuracy(found, again, signal), byCategory(found), byPhase(found)],
          levels(found),
        ),
        html(
          "p",
          { class: "upload" },
          exportButton(),
          button("Delete this person's progress", () => askToDelete(person, again)),
        ),
      ),
    );
  }
  await draw();
}

/** @param {string} title @param {Child[]} content */
function panel(title, ...content) {
  return html("section", { class: "panel", "aria-label": title }, html("h2", {}, title), content);
}

/** @param {Child[]} text */
function aside(...text) {
  return html("p", { class: "aside" }, text);
}

/** @param {Progress} found */
function rating({ standing, rating: curve }) {
  if (!standing) return null;
  const points = curve.map(([time, line, margin]) => ({ time, line, margin }));
  const summary = `The rating went from ${points[0]?.line} to ${standing.rating}.`;
  return panel(
    "Rating",
    html("p", { class: "rating" }, ratingInWords(standing)),
    points.length > 0 && chart(points, summary),
    aside("The true figure lies within the margin 19 times in 20. ", RATING_NOTE),
  );
}

/** @param {Progress["score"]} curve @param {string} noun @param {number} smoothing @param {[number, string][]} [marks] */
function meanChart(curve, noun, smoothing, marks) {
  const points = curve.map(([time, dot, line]) => ({ time, dot, line }));
  const now = `${points[points.length - 1].line} over the last ${counted(Math.min(smoothing, points.length), "game")}`;
  return [
    html("p", {}, `A mean of ${now}.`),
    chart(points, `The ${noun} went from ${points[0].dot} to ${now}.`, marks),
  ];
}

/** @param {Progress} found */
function score({ score: curve, bestScore, smoothing }) {
  return panel("Score", meanChart(curve, "score", smoothing, bestScore ? [[bestScore, "level 8"]] : []));
}

/** @param {Progress} found @param {() => unknown} again @param {AbortSignal} signal */
function accuracy({ accuracy: curve, unreviewed, smoothing }, again, signal) {
  const bar = html("progress", { "aria-label": "Progress of the review", hidden: true });
  async function review() {
    bar.hidden = false;
    for (const [done, id] of unreviewed.entries()) {
      fill(start, `Reviewing ${done + 1} of ${unreviewed.length}…`);
      await reviewed(id, bar, signal);
    }
    again();
  }
  const start = button(`Review ${counted(unreviewed.length, "more game")}`, once(review, complain));
  return panel(
    "Accuracy",
    curve.length > 0 && meanChart(curve, "accuracy", smoothing),
    aside("It is 100 for a game without a loss, and is known once a game has been reviewed."),
    unreviewed.length > 0 && html("p", { class: "upload" }, start, bar),
  );
}

/** @param {string[]} heads @param {[string, ...Child[]][]} rows */
function table(heads, rows) {
  const head = heads.map((text) => html("th", { scope: "col" }, text));
  const lines = rows.map(([name, ...cells]) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, capitalized(name)),
      cells.map((cell) => html("td", {}, cell)),
    ),
  );
  return html("table", {}, html("thead", {}, html("tr", {}, head)), html("tbody", {}, lines));
}

/** Points that are lost, with a bar. @param {number} lost @param {number} most */
function loss(lost, most) {
  const figure = lost.toFixed(1).replace(/^-0\.0$/, "0.0");
  const style = `--share: ${(100 * Math.max(0, lost)) / (most || 1)}%`;
  return html("span", { class: "loss", style }, figure.replace("-", "−"));
}

/** @param {Progress} found */
function byCategory({ categories, bestScore, recent, games }) {
  const most = Math.max(...categories.map(({ own, best }) => (best ?? own) - own));
  const heads = ["Category", "You", ...(bestScore ? ["Level 8", "Behind"] : [])];
  return panel(
    "Points by category",
    table(
      heads,
      categories.map(({ name, own, best }) => [
        name,
        own.toFixed(1),
        ...(best === null ? [] : [best.toFixed(1), loss(best - own, most)]),
      ]),
    ),
    aside(
      `Means over your last ${counted(Math.min(recent, games), "game")}. `,
      bestScore
        ? "Level 8 is the best bot, in its games against level 7."
        : "The best bot's scores are known for the usual two-player game only.",
    ),
  );
}

/** @param {Progress} found */
function byPhase({ phases, recent, accuracy: curve }) {
  const most = Math.max(...Object.values(phases));
  return (
    curve.length > 0 &&
    panel(
      "Points lost by phase",
      table(
        ["Phase", "Lost in a game"],
        Object.entries(phases).map(([name, lost]) => [name, loss(lost, most)]),
      ),
      aside(
        `What your doubtful and worse decisions gave up against the best bot's, over your last ${counted(Math.min(recent, curve.length), "reviewed game")}.`,
      ),
    )
  );
}

/** @param {Progress} found */
function levels({ levels: all }) {
  return (
    all.length > 0 &&
    panel(
      "The levels",
      table(
        ["Bot", "Rating"],
        all.map(({ level, rating: value, margin }) => [`level ${level}`, `${value} ± ${margin}`]),
      ),
    )
  );
}

/** @param {string} person @param {() => unknown} again */
function askToDelete(person, again) {
  confirmFirst(
    person === YOU ? "Delete your progress?" : `Delete the progress of ${person}?`,
    "The ratings, results and exercises of this name go, in every game. Only an export can bring them back. The saved games stay.",
    "Delete it",
    () => post("coach/delete", { person }).then(again, complain),
  );
}
