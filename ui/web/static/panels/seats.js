/** Who sits where: the form for a new game, and for playing on from a position. */

import { post } from "../lib/api.js";
import { seatIcon } from "../lib/art.js";
import { dialog, remember, setting } from "../lib/chrome.js";
import { button, capitalized, fill, html, range, select } from "../lib/dom.js";

/** @import {Game, Seat} from "../lib/types.js" */
/** @typedef {{mode: "play" | "follow", seats: Seat[], me: number | null}} Seating */

const LEVELS = ["beginner", "easy", "casual", "steady", "keen", "strong", "expert", "the best"];

/** The seats of a new game: the user first, and then bots of the level last used. @param {Seating["mode"]} mode @param {number} count @returns {Seating} */
export function usualSeating(mode, count) {
  const level = mode === "play" ? Number(setting("level", "3")) : 0;
  return { mode, seats: range(count).map((seat) => ({ name: "", level: seat ? level : 0 })), me: 0 };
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

/** Starts a new game from a moment of this one, and goes there. @param {Game} game @param {number} index @param {Seating} seating @param {string} [token] Its first move. */
export async function branch(game, index, seating, token) {
  const { id } = await post(`games/${game.id}/branch`, { index, ...seating, token });
  location.hash = `#/play/${id}`;
}

/** Asks who plays on. @param {Game} game @param {number} index @param {Seating} seating */
export function askToBranch(game, index, seating) {
  const problem = html("p", { class: "problem", role: "alert" });
  const start = () =>
    branch(game, index, seating).catch((error) => fill(problem, capitalized(error.message)));
  dialog(
    seating.mode === "play" ? "Play on from here" : "Follow a table from here",
    html("p", {}, "This starts a new game, and keeps the one that you are looking at."),
    seatRows(seating),
    problem,
    html("footer", {}, button("Start", start, { class: "primary" })),
  );
}
