/** The pictures from which a question about the position is answered. */

import { gallery, tile } from "../lib/choices.js";
import { fill, html } from "../lib/dom.js";
import { valueAt } from "./draft.js";

/** @import {Choice, Question} from "../boards/contract.js" */
/** @import {Draft} from "./draft.js" */

/**
 * @param {Question} question @param {Draft} draft @param {() => unknown} done
 * @param {boolean} [hidesPlaced] Whether a card that lies elsewhere is left out.
 */
export function answers(question, draft, done, hidesPlaced = false) {
  const path = question.path.split(".");
  const current = question.value ?? valueAt(draft.position, path);
  const placed = new Set(JSON.stringify(draft.fields).match(/[\w-]+/g));
  const choices = question.choices?.() ?? [];
  /** @param {Choice} choice */
  const isFree = ({ card }) => !hidesPlaced || !card || !placed.has(card) || `${current}`.includes(card);
  /** @param {any} value */
  const answer = (value) => {
    const { apply } = question;
    if (apply) draft.change((fields) => apply(fields, value));
    else draft.set(path, value);
  };
  if (question.most) return severalOf(question, choices.filter(isFree), current ?? [], answer, done);
  /** @param {unknown} value */
  const choose = (value) => {
    answer(value);
    done();
  };
  const tiles = choices.filter(isFree).map(({ value, text, picture }) =>
    tile(text, picture, () => choose(value), {
      "data-value": `${value}`,
      "aria-pressed": `${JSON.stringify(value) === JSON.stringify(current)}`,
    }),
  );
  return gallery(tiles);
}

/**
 * A list may hold a value twice, so a picture adds, and the list's own entries remove.
 * @param {Question} question @param {Choice[]} choices @param {any[]} entries
 * @param {(value: any[]) => unknown} answer @param {() => unknown} done
 */
function severalOf({ most = 0, name = String }, choices, entries, answer, done) {
  const chosen = html("div", { class: "chosen", role: "group", "aria-label": "Here now" });
  /** @param {any[]} values */
  function change(values) {
    const isFilled = values.length === most && entries.length < most;
    entries = values;
    answer(values);
    draw();
    if (isFilled) done();
  }
  /** @param {any} value @param {number} place */
  function entry(value, place) {
    const { text = name(value), picture } = choices.find((choice) => choice.value === value) ?? {};
    const copy = /** @type {SVGSVGElement | undefined} */ (picture?.cloneNode(true));
    return tile(`Remove: ${text}`, copy, () => change(entries.toSpliced(place, 1)), {
      "data-key": `entry${place}`,
    });
  }
  const offers = choices.map(({ value, text, picture }) =>
    tile(text, picture, () => change([...entries, value]), { "data-value": `${value}` }),
  );
  function draw() {
    const advice = entries.length ? "Tap one to remove it." : "Nothing yet. Tap below to add.";
    fill(chosen, entries.map(entry), html("small", {}, advice));
    chosen.scrollLeft = chosen.scrollWidth;
    for (const [index, { value, card }] of choices.entries())
      offers[index].disabled = entries.length >= most || (Boolean(card) && entries.includes(value));
  }
  draw();
  return [chosen, gallery(offers)];
}
