/** The pages of exercises: a game's mistakes, the puzzles, the missed ones that are due, and any position. */

import { get, post, search } from "../lib/api.js";
import { counted } from "../lib/basics.js";
import { masthead } from "../lib/chrome.js";
import { fill, focus, html } from "../lib/dom.js";
import { attempt } from "./attempt.js";
import { currentPerson } from "./people.js";

/** @import {Child} from "../lib/dom.js" */
/** @import {Game} from "../lib/types.js" */
/** @import {Exercise} from "./attempt.js" */

/** @param {HTMLElement} root @param {AbortSignal} signal @param {string} id @param {string} [chosen] The seat, from 1. */
export async function mistakesPage(root, signal, id, chosen) {
  /** @type {Game} */
  const game = await get(`games/${id}`, signal);
  const people = game.seats.flatMap(({ level }, seat) => (level ? [] : [seat]));
  const own = game.mode === "follow" ? game.viewer : people.length === 1 ? people[0] : null;
  const seat = chosen ? Number(chosen) - 1 : own;
  const review = way(`#/review/${id}`, "Review the game");
  masthead(game.title);
  if (seat === null) {
    const seats = game.names.map((name, each) => way(`#/mistakes/${id}/${each + 1}`, name));
    return card(root, "Whose mistakes?", null, people.length ? people.map((each) => seats[each]) : seats);
  }
  const bar = html("progress", { "aria-label": "Progress of the review" });
  card(root, "Looking at every decision…", bar, []);
  await reviewed(id, bar, signal);
  const { exercises, person } = await post(`games/${id}/mistakes`, { seat }, signal);
  const ways = [review, way(`#/puzzles/${game.game}`, "Puzzles"), way("#/", "Start page")];
  if (!exercises.length) return card(root, "No mistakes", "No decision was worse than good.", ways);
  return walk(root, signal, exercises, { person: person ?? currentPerson(), noun: "Mistake", ways });
}

/** Has the table review a game, unless it has done so. @param {string} id @param {HTMLProgressElement} bar @param {AbortSignal} signal */
export async function reviewed(id, bar, signal) {
  for await (const { done, total } of search(`games/${id}/review`, {}, signal))
    if (total) Object.assign(bar, { max: total, value: done });
}

/** @param {HTMLElement} root @param {AbortSignal} signal @param {string} game */
export async function againPage(root, signal, game = "") {
  const person = currentPerson();
  const { exercises, next } = await post("coach/due", { person, game }, signal);
  const ways = [way(`#/puzzles/${game}`, "Puzzles"), way("#/", "Start page")];
  if (exercises.length) return walk(root, signal, exercises, { person, noun: "Retry", ways });
  const day = next && new Date(`${next}T12:00`).toLocaleDateString(undefined, { dateStyle: "long" });
  return card(root, "Nothing is due", day ? `The next comes back on ${day}.` : "Nothing is waiting.", ways);
}

/** @param {HTMLElement} root @param {AbortSignal} signal @param {string} game @param {string} [wanted] */
export async function puzzlesPage(root, signal, game = "", wanted = undefined) {
  const person = currentPerson();
  const asked = { person, game, number: wanted ? Math.min(Number(wanted), 1e9) : null };
  const { exercise, number, count, difficulty, solved } = await post("coach/puzzle", asked, signal);
  history.replaceState(null, "", `#/puzzles/${game}/${number}`);
  /** @param {number} to */
  const go = (to) => Object.assign(location, { hash: `#/puzzles/${game}/${to}` });
  const field = html("input", { type: "number", min: 1, max: count, value: number, required: true });
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    go(field.valueAsNumber);
  }
  const tools = html(
    "form",
    { class: "panel jump", onsubmit },
    html(
      "p",
      { class: "aside" },
      `Difficulty ${difficulty} of 7. You have solved ${solved} at the first try.`,
    ),
    html("label", {}, "Puzzle", field),
    html("button", {}, "Go"),
  );
  const ways = [way(`#/again/${game}`, "Missed positions"), way("#/", "Start page")];
  const next = () => (number < count ? go(number + 1) : card(root, "That was the last puzzle", null, ways));
  return attempt(root, signal, { exercise, person, heading: `Puzzle ${number} of ${count}`, tools, next });
}

/** A moment of any game as a puzzle. @param {HTMLElement} root @param {AbortSignal} signal @param {string} id @param {string} [moment] */
export async function solvePage(root, signal, id, moment) {
  const index = moment ? Math.min(Number(moment), 1e9) : null;
  const exercise = await post(`games/${id}/exercise`, { index }, signal);
  const next = () => Object.assign(location, { hash: `#/review/${id}${moment ? `/${moment}` : ""}` });
  return attempt(root, signal, { exercise, person: currentPerson(), heading: "A puzzle", next });
}

/**
 * One exercise after another, and then how it went.
 * @param {HTMLElement} root @param {AbortSignal} signal @param {Exercise[]} exercises
 * @param {{person: string, noun: string, ways: Child[]}} how
 */
function walk(root, signal, exercises, { person, noun, ways }) {
  let [solved, shown] = [0, new AbortController()];
  signal.addEventListener("abort", () => shown.abort());
  /** @param {number} number @returns {Promise<void>} */
  async function show(number) {
    shown.abort();
    signal.throwIfAborted();
    shown = new AbortController();
    if (number === exercises.length) {
      const text = `You solved ${solved} of ${counted(number, "position")} at the first try. Any that you missed will come back on later days, on the start page.`;
      return card(root, "Done", text, ways);
    }
    return attempt(root, shown.signal, {
      exercise: exercises[number],
      person,
      heading: `${noun} ${number + 1} of ${exercises.length}`,
      isOwn: noun === "Mistake",
      next(wasSolved) {
        solved += Number(wasSolved);
        return show(number + 1);
      },
    });
  }
  return show(0);
}

/** @param {string} href @param {string} text */
function way(href, text) {
  return html("a", { class: "button", href }, text);
}

/** @param {HTMLElement} root @param {string} title @param {Child} text @param {Child[]} ways */
function card(root, title, text, ways) {
  const heading = html("h1", { tabindex: -1 }, title);
  fill(
    root,
    html(
      "section",
      { class: "panel between" },
      heading,
      html("p", {}, text),
      html("div", { class: "answers" }, ways),
    ),
  );
  focus(heading);
}
