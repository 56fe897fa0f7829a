/** How to play, and the other tools of the masthead that every view of a game has. */

import { download, post } from "../lib/api.js";
import { capitalized } from "../lib/basics.js";
import { complain, dialog, remember, setting } from "../lib/chrome.js";
import { button, html } from "../lib/dom.js";
import { loadBoard } from "../lib/stage.js";
import { shareButton } from "./share.js";

/** @import {Lesson} from "../boards/contract.js" */
/** @import {Stage} from "../lib/stage.js" */

const WIDE = 115; // px of a picture, beyond which its caption goes beneath it

/** @type {Lesson[]} */
const USING = [
  {
    title: "Moving",
    text: [
      "Click or tap whatever has a golden ring. Choices that are not on the board are buttons. Point at a card, or touch and hold it, to read what it does.",
    ],
  },
  {
    title: "Keys",
    text: [
      "Tab goes to what you can choose, and Enter takes it. The arrow keys wander over the board. H asks for a hint, U undoes, R redoes, and Escape takes back a first click. In a review, ← and → step through the game. In an exercise, H gives a nudge and then the answer, and N goes to the next.",
    ],
  },
];

/** @param {Stage} stage */
export function commonTools(stage) {
  return [shareButton(stage.game.id), howToPlayButton(stage)];
}

/** @param {Stage} stage */
export function howToPlayButton({ game, board, catalogue }) {
  return button("How to play", () => howToPlay(game, board?.guide(catalogue) ?? []));
}

/** The same, where no game is open. @param {string} name */
export async function teach(name) {
  const { game, catalogue } = await post("setup", { game: name, seats: [{}, {}] });
  howToPlay(game, game.hasBoard ? (await loadBoard(name)).guide(catalogue) : []);
}

/** @param {import("../lib/types.js").Game} game @param {Lesson[]} lessons */
function howToPlay({ title, standIn }, lessons) {
  const note = standIn ? [{ title: "Stand-in data", text: [capitalized(standIn)] }] : [];
  dialog(`How to play ${title}`, [...lessons, ...note, ...USING].map(lesson), doubleTaps());
}

/** @param {Lesson} taught */
function lesson({ title, text, figures = [] }) {
  const items = figures.map(([picture, width, caption]) => {
    picture.style.width = `${width}px`;
    picture.ariaHidden = "true";
    return html("li", { class: width > WIDE ? "wide" : null }, picture, html("span", {}, caption));
  });
  return html(
    "section",
    { class: "lesson" },
    html("h3", {}, title),
    text.map((paragraph) => html("p", {}, paragraph)),
    items.length > 0 && html("ul", {}, items),
  );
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
