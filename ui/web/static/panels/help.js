/** The masthead's tools that every view of a game has. */

import { download } from "../lib/api.js";
import { capitalized } from "../lib/basics.js";
import { complain, dialog, remember, setting } from "../lib/chrome.js";
import { button, html } from "../lib/dom.js";
import { shareButton } from "./share.js";

/** @import {Stage} from "../lib/stage.js" */

const USING = [
  [
    "Moving",
    "Click or tap whatever has a golden ring. Choices that are not on the board are buttons. Point at a card, or touch and hold it, to read what it does.",
  ],
  [
    "Keys",
    "Tab goes to what you can choose, and Enter takes it. The arrow keys wander over the board. H asks for a hint, U undoes, R redoes, and Escape takes back a first click. In a review, ← and → step through the game.",
  ],
];

/** @param {Stage} stage */
export function commonTools(stage) {
  const { id, title, standIn } = stage.game;
  const sections = [
    ...(stage.board?.howToPlay ?? []),
    ...USING,
    ...(standIn ? [["Stand-in data", capitalized(standIn)]] : []),
  ];
  const explain = () =>
    dialog(
      `How to play ${title}`,
      sections.map(([heading, text]) => [html("h3", {}, heading), html("p", {}, text)]),
      doubleTaps(),
    );
  return [shareButton(id), button("How to play", explain)];
}

function doubleTaps() {
  const onchange = (/** @type {any} */ event) => remember("taps", event.target.checked ? "" : "all");
  const box = html("input", { type: "checkbox", checked: setting("taps", "") !== "all", onchange });
  return html("label", { class: "check" }, box, "Ignore a quick second tap on the same spot");
}

/** @param {import("../lib/types.js").Game} game */
export function standInNote({ id, standIn, game, options }) {
  const link = html("a", { href: `#/cards/${game}` }, "Enter your own");
  const save = button("Download them", () => download(`games/${id}/cards`).catch(complain), {
    class: "quiet",
  });
  return [
    standIn && html("p", { class: "aside stand-in" }, standIn, " ", link, " for the next game."),
    options.cards &&
      html("p", { class: "aside stand-in" }, "This game keeps the cards of yours that it began with.", save),
  ];
}
