/** What the panel of the turn says, and its frame. */

import { seatName } from "../lib/art.js";
import { capitalized } from "../lib/basics.js";
import { html } from "../lib/dom.js";
import { isDeal, turnInWords } from "./log.js";

/** @import {Child} from "../lib/dom.js" */
/** @import {Game} from "../lib/types.js" */

/** A part of the panel that gives way, and then scrolls, where a phone has no room for all. @param {string} name */
export function statusArea(name = "The turn") {
  return html("div", {
    class: "status",
    role: "region",
    "aria-label": name,
    "aria-live": "polite",
    tabindex: 0,
  });
}

/** @param {Game} game @param {boolean} isThinking */
export function headline({ frame, names, viewer }, isThinking) {
  if (frame.actor === null) return html("h2", {}, "What came up?");
  const isYou = frame.actor === viewer && names[viewer] === "You";
  const doing = isThinking ? "is thinking" : isYou ? "are to move" : "is to move";
  return html(
    "h2",
    {},
    seatName(frame.actor, names[frame.actor]),
    html("span", { class: isThinking ? "thinking" : null }, doing),
  );
}

/** What the others did since the person to move last did anything. @param {Game} game */
export function lately({ log, midTurn, names, frame, seats }) {
  const finished = (midTurn ? log.slice(0, -1) : log).filter((turn) => !isDeal(turn));
  const since = finished.findLastIndex((turn) => turn.seat !== null && !seats[turn.seat].level);
  const turns = finished.slice(since + 1).slice(-3);
  const isNews = turns.length > 0 && !(midTurn && frame.actor !== null && log.at(-1)?.seat === frame.actor);
  const lines = turns.map((turn) => html("li", {}, turnInWords(turn, names)));
  return isNews && html("ul", { class: "lately" }, lines);
}

/** The steps of the turn so far, the one that is due, and what a tap will do. @param {Game} game @param {Child} cue */
export function steps({ log, midTurn, frame, waitsFor }, cue) {
  if (waitsFor === "pass" || waitsFor === "look") return null;
  const turn = log.at(-1);
  const isOwn = midTurn && turn && turn.seat !== null && [null, turn.seat].includes(frame.actor);
  const done = isOwn ? turn.steps.map((phrase) => html("li", { class: "done" }, capitalized(phrase))) : [];
  const due = html("li", { class: "due", "aria-current": "step" }, capitalized(frame.prompt));
  return [html("ol", { class: "steps" }, done, due), waitsFor === "person" && cue];
}
