/** Buttons for moves that have nothing to click on the board, and the grid of pictures for what was dealt. */

import { capitalized } from "./basics.js";
import { button, html } from "./dom.js";

/** @import {Frame, Move} from "./types.js" */

const FEW = 12; // more pictures than this get a search field

/**
 * @param {Frame} frame
 * @param {Move[]} loose The moves that need a button.
 * @param {(token: string) => SVGSVGElement | null} picture
 * @param {((first: string, second: string) => boolean) | undefined} isPair
 * @param {(token: string) => unknown} play
 * @param {(() => unknown) | null} cancel Takes back the first of two clicks.
 */
export function choices(frame, loose, picture, isPair, play, cancel) {
  if (
    isPair &&
    loose.length &&
    loose.every(({ token, then }) => then?.length && isPair(token, then[0].token))
  )
    return pairs(loose, picture, play);
  /** @param {Move} move */
  const offer = (move) =>
    button([picture(move.token), html("span", {}, capitalized(move.text))], () => play(move.token), {
      class: "choice",
      "data-move": move.token,
    });
  // Outcomes with the same words are cards that look the same.
  const distinct = loose.filter(
    (move, index) => !frame.chance || loose.findIndex((other) => other.text === move.text) === index,
  );
  const usual = distinct.filter((move) => cancel || frame.chance || !move.extra);
  const rare = distinct.filter((move) => !usual.includes(move));
  const isGrid = frame.chance || usual.length > FEW;
  const tiles = isGrid
    ? usual.map((move) =>
        tile(move.text, picture(move.token), () => play(move.token), { "data-move": move.token }),
      )
    : [];
  return [
    isGrid && usual.length > 0 ? gallery(tiles) : usual.map(offer),
    rare.length > 0 && html("details", {}, html("summary", {}, "Other legal moves"), rare.map(offer)),
    cancel && button("Choose something else", cancel, { class: "quiet" }),
  ];
}

/**
 * Two things that are dealt together, picked by one tap: a row for the first, and in it the second.
 * @param {Move[]} moves @param {(token: string) => SVGSVGElement | null} picture @param {(token: string) => unknown} play
 */
function pairs(moves, picture, play) {
  const rows = moves.map((first) => {
    const seconds = first.then?.map((second) => {
      const both = `${first.token} ${second.token}`;
      return tile(`${first.text}; ${second.text}`, picture(second.token), () => play(both), {
        "data-move": both,
      });
    });
    return html("div", {}, html("span", { "data-tip": first.text }, picture(first.token)), "+", seconds);
  });
  return html("div", { class: "pairs" }, rows);
}

/**
 * @param {string} text @param {SVGSVGElement | null | undefined} picture
 * @param {(event: MouseEvent) => unknown} onclick @param {import("./dom.js").Attributes} attributes
 */
export function tile(text, picture, onclick, attributes) {
  const { width = 1, height = 1 } = picture?.viewBox.baseVal ?? {};
  const kind = !picture ? "words" : width > 1.3 * height ? "wide" : "";
  const isPlain = !picture || picture.classList.contains("number");
  const named = { "data-words": text, "data-tip": isPlain ? null : text };
  picture?.setAttribute("role", "img");
  picture?.setAttribute("aria-label", text);
  return button(picture ?? capitalized(text), onclick, { class: `tile ${kind}`, ...named, ...attributes });
}

/** Tiles that a few typed letters narrow down. Enter takes the first. @param {HTMLButtonElement[]} tiles */
export function gallery(tiles) {
  /** @param {string} typed */
  function narrow(typed) {
    const wanted = typed
      .toLowerCase()
      .split(/[^\p{L}\d]+/u)
      .filter(Boolean);
    for (const each of tiles) {
      const words = `${each.dataset.words} ${each.dataset.move ?? ""}`.toLowerCase().split(/[^\p{L}\d]+/u);
      each.hidden = !wanted.every((start) => words.some((word) => word.startsWith(start)));
    }
  }
  /** @type {HTMLInputElement} */
  const field = html("input", {
    type: "search",
    placeholder: "Type to narrow down",
    "aria-label": "Narrow down the choices",
    autocomplete: "off",
    oninput: (event) => narrow(event.target.value),
    onkeydown: (event) =>
      event.key === "Enter" &&
      field.value.trim() &&
      tiles.find((each) => !each.hidden && !each.disabled)?.click(),
  });
  return [
    tiles.length > FEW && !tiles[0].querySelector(".number") && field,
    html("div", { class: "gallery" }, tiles),
  ];
}
