/** Who sits where: the form for a new game, and for playing on from a position. */

import { seatNameOfPerson } from "../coach/people.js";
import { post } from "../lib/api.js";
import { seatIcon } from "../lib/art.js";
import { capitalized, range } from "../lib/basics.js";
import { dialog, remember, setting } from "../lib/chrome.js";
import { button, fill, html, once, select } from "../lib/dom.js";
import { catchUp, isStale } from "../lib/stale.js";

/** @import {Game, Seat} from "../lib/types.js" */
/** @typedef {{mode: "play" | "follow", seats: Seat[], me: number | null}} Seating */

const USUAL_LEVEL = "3";
const LEVELS = ["beginner", "easy", "casual", "steady", "keen", "strong", "expert", "the best"];

/** The seats of a new game: the user first, and then bots of the level last used. @param {Seating["mode"]} mode @param {number} count @returns {Seating} */
export function usualSeating(mode, count) {
  const level = mode === "play" ? Number(setting("level", USUAL_LEVEL)) : 0;
  return {
    mode,
    seats: range(count).map((seat) => ({ name: seat ? "" : seatNameOfPerson(), level: seat ? level : 0 })),
    me: 0,
  };
}

/** A row for each seat. It changes `seating` in place. @param {Seating} seating */
export function seatRows(seating) {
  const rows = html("div", { class: "seats" });
  const isFollowed = seating.mode === "follow";
  /** @type {[string | number, string][]} */
  const kinds = LEVELS.map((word, index) => [index + 1, `Bot, level ${index + 1}: ${word}`]);
  kinds.unshift([0, isFollowed ? "Another person" : "A person"]);
  if (isFollowed) kinds.unshift(["me", "Me"]);

  /** @param {number} number @param {string} kind */
  function assign(number, kind) {
    const level = Number(kind) || 0;
    seating.seats[number].level = level;
    seating.me = kind === "me" ? number : seating.me === number ? null : seating.me;
    if (level) remember("level", kind);
    draw();
  }

  /** @param {Seat} seat @param {number} number */
  function row(seat, number) {
    const kind = isFollowed && seating.me === number ? "me" : seat.level;
    const named = { "aria-label": `Seat ${number + 1}`, "data-key": `seat${number}` };
    const name = html("input", {
      type: "text",
      value: seat.name,
      maxlength: 40,
      placeholder: "Name",
      "aria-label": `Name in seat ${number + 1}`,
      oninput: (event) => Object.assign(seat, { name: event.target.value }),
    });
    return html(
      "div",
      {},
      seatIcon(number),
      select(kinds, kind, (value) => assign(number, value), named),
      !seat.level && name,
    );
  }

  const draw = () => fill(rows, seating.seats.map(row));
  draw();
  return rows;
}

/**
 * Asks who plays on from a moment of a game, and starts that as a new game.
 * @param {Game} game @param {number} index @param {Seating} seating
 * @param {import("../lib/types.js").Move} [move] Its first move.
 */
export function askToBranch(game, index, seating, move) {
  const problem = html("p", { class: "problem", role: "alert" });
  async function branch() {
    const wanted = { index, ...seating, token: move?.token, version: game.version };
    location.hash = `#/play/${(await post(`games/${game.id}/branch`, wanted)).id}`;
  }
  const start = once(branch, (error) =>
    isStale(error) ? catchUp() : fill(problem, capitalized(error.message)),
  );
  dialog(
    move ? "Try this move" : seating.mode === "play" ? "Play on from here" : "Follow a table from here",
    move && html("p", {}, html("b", {}, capitalized(move.text))),
    html(
      "p",
      {},
      "This starts a variation, and keeps the game that you are looking at. ",
      seating.mode === "play" && dealInWords(game.keepsDeal),
    ),
    seatRows(seating),
    problem,
    html("footer", {}, button("Start", start, { class: "primary", autofocus: true })),
  );
}

/** @param {boolean} keepsDeal */
function dealInWords(keepsDeal) {
  return keepsDeal
    ? "The deal is the same: cards and dice come as they did, as far as that game got."
    : "The cards are dealt anew, since the same deal would give away cards that you have not seen.";
}

/** @param {Game} game */
export function variationNote({ origin, mode }) {
  if (!origin) return null;
  const deal = mode === "play" && (origin.keepsDeal ? " with the same deal" : " with a new deal");
  const back = html(
    "a",
    { class: "button", href: `#/review/${origin.game}/${origin.index}` },
    "Back to the decision",
  );
  return html("p", { class: "variation" }, html("span", {}, "A variation", deal), back);
}

/** The user takes one seat, and bots the others: at their old level where they had one. @param {Game} game @param {number} own @returns {Seating} */
export function againstBots(game, own) {
  const level = game.seats[own].level || Number(setting("level", USUAL_LEVEL));
  const seats = game.seats.map((seat, number) => ({
    name: seat.name,
    level: number === own ? 0 : seat.level || level,
  }));
  return { mode: "play", seats, me: null };
}
