/** Correcting a followed game: which entry was wrong, and what no longer fits afterwards. */

import { seatName } from "../lib/art.js";
import { capitalized, counted } from "../lib/basics.js";
import { dialog } from "../lib/chrome.js";
import { button, html } from "../lib/dom.js";

/** @import {Stage} from "../lib/stage.js" */
/** @import {Game, Turn} from "../lib/types.js" */
/** @typedef {{index: number, token: string, seat: number | null, text: string}} Entry */

const UNASKED = ["?", "*?", "*rival"];

/** The steps of a turn that somebody entered. @param {Turn} turn @returns {Entry[]} */
export function entriesOf({ first, moves, phrases, seat }) {
  return moves
    .map((token, step) => ({ index: first + step, token, seat, text: phrases[step] }))
    .filter(({ token }) => !UNASKED.includes(token));
}

/** @param {Stage} stage @param {Entry[]} entries @param {(entry: Entry) => unknown} choose */
export function askWhichEntry(stage, entries, choose) {
  if (entries.length === 1) return choose(entries[0]);
  /** @param {Entry} entry */
  const line = (entry) =>
    button(
      [stage.picture(entry.token), html("span", {}, inWords(entry, stage.game.names))],
      () => {
        sheet.close();
        choose(entry);
      },
      { class: "choice", "data-entry": entry.index },
    );
  const sheet = dialog("Which entry was wrong?", html("div", { class: "entries" }, entries.map(line)));
}

/** @param {Entry} entry @param {string[]} names */
export function mending(entry, names) {
  return [
    html("h2", { class: "mending" }, "Correct an entry"),
    html("p", {}, html("b", {}, "Entered: "), inWords(entry, names)),
    html("p", { class: "cue" }, "Tap what it really was. All that followed is replayed."),
  ];
}

/** @param {Game} game */
export function misfit({ misfit: found, names, frame }) {
  if (!found) return null;
  const [first, ...later] = found.entries;
  const waiting = later.map((entry) => html("li", {}, inWords(entry, names)));
  const count = `${later.length} later ${later.length === 1 ? "entry waits" : "entries wait"}`;
  return html(
    "div",
    { class: "misfit" },
    html("p", {}, html("b", {}, found.reason ? "No longer fits: " : "Waiting: "), inWords(first, names)),
    found.reason &&
      html("p", {}, `${capitalized(found.reason)}.`, !frame.over && " Enter what really happened."),
    later.length > 0 && html("details", {}, html("summary", {}, count), html("ol", {}, waiting)),
  );
}

/** @param {NonNullable<Game["misfit"]>} misfit @param {(action: string) => unknown} act */
export function misfitAnswers({ reason, entries }, act) {
  return [
    !reason && button("Enter it", () => act("resume"), { class: "primary" }),
    button("Drop it", () => act("drop")),
    entries.length > 1 && button(`Drop all ${counted(entries.length, "step")}`, () => act("drop-all")),
  ];
}

/** @param {{seat: number | null, text: string}} entry @param {string[]} names */
function inWords({ seat, text }, names) {
  return [seat !== null && [seatName(seat, names[seat]), " "], capitalized(text)];
}
