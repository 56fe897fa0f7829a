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

/** @param {Turn} turn @param {string[]} names @param {boolean} [mayUnfold] A button can hold nothing that unfolds. */
export function turnInWords(turn, names, mayUnfold = true) {
  const { seat, steps } = turn;
  const [text, deal] = [capitalized(steps.join("; ")), `The deal: ${counted(steps.length, "step")}`];
  if (seat !== null) return [seatName(seat, names[seat]), " ", html("span", {}, text)];
  if (!isDeal(turn) || !mayUnfold) return html("span", { class: "aside" }, isDeal(turn) ? deal : text);
  return html("details", { class: "aside" }, html("summary", {}, deal), text);
}

/**
 * The latest turn comes first.
 * @param {Turn[]} log @param {string[]} names
 * @param {(turn: Turn) => {go: () => unknown, signs: string} | null} [jump] Makes a turn a button.
 */
export function logList(log, names, jump) {
  const lines = log.map((turn) => {
    const link = jump?.(turn);
    const words = turnInWords(turn, names, !link);
    const line = link ? button([words, " ", html("b", { class: "signs" }, link.signs)], link.go) : words;
    return html("li", {}, turn.edited && corrected("The position was edited."), line, corrections(turn));
  });
  return html("ol", { class: "log", reversed: true, tabindex: 0, "aria-label": "The log" }, lines.reverse());
}

/** @param {Turn} turn */
function corrections({ was, phrases }) {
  return was.map((wrong, step) => wrong && corrected(`Corrected: ${phrases[step]}. It was: ${wrong}.`));
}

/** @param {string} text */
function corrected(text) {
  return html("small", { class: "corrected" }, text);
}
