/** The user's own deck: its cards so far, and the dialog in which one is entered. */

import { post } from "../lib/api.js";
import { capitalized, counted } from "../lib/basics.js";
import { tile } from "../lib/choices.js";
import { complain, dialog, recalled, remember } from "../lib/chrome.js";
import { button, fill, html } from "../lib/dom.js";
import { cardFields } from "./card-form.js";

/** @import {Board} from "../boards/contract.js" */
/** @import {CardField} from "./card-form.js" */
/** @typedef {{values: any, card: any}} OwnCard */
/**
 * @typedef {{title: string, count: number, fields: CardField[], blank: OwnCard, cards: OwnCard[],
 *   isInUse: boolean, fault: string}} Deck
 * @typedef {(action: string, fields: object) => Promise<{deck?: Deck} | undefined>} Change
 */

/** @param {string} game @param {Board} board @param {Deck} deck @param {Change} change */
export function ownDeck(game, board, deck, change) {
  const tiles = deck.cards.map((own) => {
    const { picture, text } = board.ownCard?.(own) ?? { text: own.values.id };
    return tile(text, picture, () => enter(game, board, deck, own, change), { "data-card": own.values.id });
  });
  const use = deck.isInUse ? "New games use them." : `New games use them once there are ${deck.count}.`;
  const fault = `${deck.isInUse ? "New games use the cards as they last could be played" : "They cannot be played yet"}, for this reason: ${deck.fault}`;
  return [
    html("h2", {}, deck.title),
    html(
      "p",
      {},
      `You have entered ${counted(deck.cards.length, "card")}, and the printed game has ${deck.count}. `,
      !deck.fault && use,
    ),
    deck.fault && html("p", { class: "problem" }, fault),
    html(
      "p",
      {},
      button("Add a card", () => enter(game, board, deck, deck.blank, change), { class: "primary" }),
    ),
    tiles.length > 0 && [
      html("small", {}, "Tap a card to change it."),
      html("div", { class: "gallery" }, tiles),
    ],
  ];
}

/** @param {string} game @param {Board} board @param {Deck} deck @param {OwnCard} own @param {Change} change */
function enter(game, board, deck, own, change) {
  const [isNew, kept] = [own === deck.blank, `card-${game}`];
  // A new card that was left half entered is taken up again.
  const values = { ...structuredClone(own.values), ...(isNew && recalled(kept)), id: own.values.id };
  const [picture, words, form] = [html("div"), html("p", { "aria-live": "polite" }), html("div")];
  const footer = html("footer");
  let [previews, isSaving] = [0, false];

  /** @param {string} action @param {object} fields @param {boolean} [goesOn] */
  async function finish(action, fields, goesOn) {
    if (isSaving) return;
    isSaving = true;
    const next = (await change(action, fields))?.deck;
    isSaving = false;
    if (!next) return sheet.close(); // the page shows why, and a new card is kept
    if (isNew) remember(kept, "null");
    sheet.close();
    if (goesOn) enter(game, board, next, next.blank, change);
  }

  async function draw() {
    fill(form, cardFields(deck.fields, values, changed));
    const turn = ++previews;
    sheet.ariaBusy = "true";
    const told = await post(`cards/${game}/preview`, { values }).catch(complain);
    if (turn !== previews) return;
    sheet.ariaBusy = null;
    const shown = told?.card && board.ownCard?.(told);
    if (shown) fill(picture, shown.picture);
    fill(words, shown ? shown.text : html("span", { class: "problem" }, capitalized(told?.fault ?? "")));
    const saving = { disabled: !shown };
    fill(
      footer,
      isNew
        ? button("Save, and add another", () => finish("enter", { values }, true), saving)
        : button("Remove", () => finish("remove", { id: values.id })),
      button("Save", () => finish("enter", { values }), { class: "primary", ...saving }),
    );
  }

  function changed() {
    if (isNew) remember(kept, JSON.stringify(values));
    draw();
  }

  const title = isNew ? `Card ${deck.cards.length + 1} of ${deck.count}` : "Change this card";
  const reading = html(
    "div",
    { class: "reading", tabindex: 0, role: "region", "aria-label": "The card" },
    picture,
    words,
  );
  const sheet = dialog(title, reading, form, footer);
  draw();
}
