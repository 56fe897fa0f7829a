/** The game so far in words. */

import { seatName } from "../lib/art.js";
import { capitalized, counted, html } from "../lib/dom.js";

/** @import {Turn} from "../lib/types.js" */

const LONG = 3; // a longer run of chance is folded

/** @param {Turn} turn @param {string[]} names */
export function turnInWords({ seat, phrases }, names) {
  const text = capitalized(phrases.join("; "));
  if (seat !== null) return [seatName(seat, names[seat]), " ", html("span", {}, text)];
  if (phrases.length <= LONG) return html("span", { class: "aside" }, text);
  return html(
    "details",
    { class: "aside" },
    html("summary", {}, `The deal: ${counted(phrases.length, "step")}`),
    text,
  );
}

/** The latest turn comes first. @param {Turn[]} log @param {string[]} names */
export function logList(log, names) {
  const lines = log.map((turn) => html("li", {}, turnInWords(turn, names)));
  return html("ol", { class: "log", reversed: true, tabindex: 0, "aria-label": "The log" }, lines.reverse());
}
