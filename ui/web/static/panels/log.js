/** The game so far in words. */

import { seatName } from "../lib/art.js";
import { capitalized, counted } from "../lib/basics.js";
import { button, html } from "../lib/dom.js";

/** @import {Turn} from "../lib/types.js" */

const LONG = 3;

/** Whether this is a long run of chance, which is not worth reading. @param {Turn} turn */
export function isDeal({ seat, byRival, steps }) {
  return seat === null && !byRival && steps.length > LONG;
}

/** @param {Turn} turn @param {string[]} names */
export function turnInWords(turn, names) {
  const { seat, steps } = turn;
  const text = capitalized(steps.join("; "));
  if (seat !== null) return [seatName(seat, names[seat]), " ", html("span", {}, text)];
  if (!isDeal(turn)) return html("span", { class: "aside" }, text);
  return html(
    "details",
    { class: "aside" },
    html("summary", {}, `The deal: ${counted(steps.length, "step")}`),
    text,
  );
}

/**
 * The latest turn comes first.
 * @param {Turn[]} log @param {string[]} names
 * @param {(turn: Turn) => {go: () => unknown, signs: string}} [jump] In a review, a seat's turn is a button.
 */
export function logList(log, names, jump) {
  const lines = log.map((turn) => {
    const words = turnInWords(turn, names);
    if (!jump || turn.seat === null) return html("li", {}, words);
    const { go, signs } = jump(turn);
    return html("li", {}, button([words, " ", html("b", { class: "signs" }, signs)], go));
  });
  return html("ol", { class: "log", reversed: true, tabindex: 0, "aria-label": "The log" }, lines.reverse());
}
