/** The coach on the start page: each game's rating, an even opponent, and what there is to practise. */

import { post } from "../lib/api.js";
import { capitalized, counted } from "../lib/basics.js";
import { complain, remember } from "../lib/chrome.js";
import { button, fill, html, once } from "../lib/dom.js";
import { teach } from "../panels/help.js";
import { currentPerson, personChooser, seatNameOfPerson } from "./people.js";

/**
 * @typedef {{rating: number, margin: number, games: number, level: number, chance: number}} Standing
 * @typedef {{name: string, title: string, standing: Standing | null, hasPuzzles: boolean, due: number}} Summary
 */

export const RATING_NOTE =
  "The rating is against Kibitz's bots, and says nothing about ratings elsewhere. It counts finished two-player games with the usual options and without a hint, the tutor or an undo.";

/** @param {AbortSignal} signal */
export async function coachOverview(signal) {
  const section = html("section", { class: "coach", "aria-label": "Your coach" });
  async function draw() {
    /** @type {{person: string, people: string[], games: Summary[], problems: string[]}} */
    const { person, people, games, problems } = await post(
      "coach/overview",
      { person: currentPerson() },
      signal,
    );
    if (people.length) remember("person", person);
    fill(
      section,
      html(
        "header",
        {},
        html("h2", {}, "Your coach"),
        personChooser(person, people, () => draw().catch(complain)),
      ),
      html("ul", {}, games.map(row)),
      problems.map((text) => html("p", { class: "problem" }, capitalized(text))),
      html("p", { class: "aside" }, RATING_NOTE),
    );
  }
  await draw().catch(complain);
  return section;
}

/** @param {Standing} standing */
export function ratingInWords({ rating, margin, games }) {
  return games
    ? [html("b", {}, `${rating} ± ${margin}`), ` after ${counted(games, "rated game")}`]
    : "No rated game yet";
}

/** @param {Summary} summary */
function row({ name, title, standing, hasPuzzles, due }) {
  /** @param {string} page @param {string} text */
  const link = (page, text) =>
    html("a", { class: "button", href: `#/${page}/${name}`, "aria-label": `${text}: ${title}` }, text);
  return html(
    "li",
    { class: "panel", "data-coach": name },
    html("h3", {}, title),
    standing && html("p", { class: "rating" }, ratingInWords(standing)),
    standing && evenGame(name, title, standing),
    html(
      "div",
      { class: "answers" },
      button("Rules", () => teach(name).catch(complain), { "aria-label": `Rules: ${title}` }),
      hasPuzzles && link("puzzles", "Puzzles"),
      link("progress", "Progress"),
    ),
    due > 0 &&
      html("div", { class: "answers due" }, link("again", `Retry ${counted(due, "missed position")}`)),
  );
}

/** The seats take turns at starting, as they did when the levels were rated. @param {string} game @param {string} title @param {Standing} standing */
function evenGame(game, title, { level, chance, games }) {
  async function start() {
    const seats = [
      { name: seatNameOfPerson(), level: 0 },
      { name: "", level },
    ];
    const { id } = await post("games", { game, seats: games % 2 ? seats.reverse() : seats });
    location.hash = `#/play/${id}`;
  }
  const why = games ? `The most even game: about ${Math.round(100 * chance)}% to win` : "A first opponent";
  return button([`Play level ${level}`, html("small", {}, why)], once(start, complain), {
    class: "primary even",
    "aria-description": title,
  });
}
