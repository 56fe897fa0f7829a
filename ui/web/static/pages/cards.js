/** The user's own cards for one game, in place of its stand-ins, and the nets that know them. */

import { download, get, post } from "../lib/api.js";
import { counted, range } from "../lib/basics.js";
import { complain, confirmFirst, masthead, notify } from "../lib/chrome.js";
import { button, filePicker, fill, html, useStyles } from "../lib/dom.js";
import { loadBoard } from "../lib/stage.js";
import { isStale } from "../lib/stale.js";
import { useWording } from "../lib/wording.js";
import { ownDeck } from "../panels/own-deck.js";
import { Adapting, netList } from "../panels/own-nets.js";

/** @import {Deck} from "../panels/own-deck.js" */
/** @import {Variant} from "../panels/own-nets.js" */
/** @typedef {{size: string, players: number, rows: number, columns: number, cells: string[], isOwn: boolean}} Garden */
/** @typedef {{title: string, standIn: string, version: number, isEmpty: boolean, variants: Variant[], deck?: Deck, gardens?: Garden[]}} Own */

const styled = useStyles(new URL("../styles/cards.css", import.meta.url));
const ELSEWHERE =
  "The cards were changed elsewhere, and this page has caught up. Your last change was not made.";

/** @param {HTMLElement} root @param {AbortSignal} signal @param {string} game */
export async function cardsPage(root, signal, game) {
  useWording(null);
  /** @type {Own} */
  let own = await get(`cards/${game}`, signal);
  const [board] = await Promise.all([loadBoard(game), styled]);
  signal.throwIfAborted();
  const [cards, files, nets] = [
    html("section", { class: "panel" }),
    html("div", { class: "answers" }),
    html("div"),
  ];
  const refresh = () => get(`cards/${game}`, signal).then(show, complain);
  const adapting = new Adapting(game, signal, refresh);
  /** Changes go one after another, each with the version that the last one made. @type {Promise<Own | undefined>} */
  let sending = Promise.resolve(undefined);

  /** @param {string} path @param {() => object} body */
  function send(path, body) {
    notify("");
    sending = sending.then(() => post(path, body(), signal)).then(show, refused);
    return sending;
  }

  /** @param {unknown} error */
  async function refused(error) {
    if (isStale(error)) await refresh().then(() => notify(ELSEWHERE));
    else complain(error);
    return undefined;
  }

  /** @param {string} action @param {object | (() => object)} fields */
  const change = (action, fields) =>
    send(`cards/${game}/${action}`, () => ({
      version: own.version,
      ...(typeof fields === "function" ? fields() : fields),
    }));

  /** @param {File} file */
  function upload(file) {
    const replace = () => send(`cards/${game}/upload`, () => file);
    if (own.isEmpty) replace();
    else
      confirmFirst(
        "Replace your cards?",
        "The file takes the place of all that you have entered.",
        "Replace them",
        replace,
      );
  }

  function clear() {
    const text = "New games then use the stand-ins. Games that you have begun keep their cards.";
    confirmFirst("Delete your cards?", text, "Delete them", () => change("clear", {}));
  }

  /** @param {string} size @param {string} [cell] */
  const toggle = (size, cell) =>
    change("garden", () => {
      const cells = own.gardens?.find((each) => each.size === size)?.cells ?? [];
      return {
        size,
        cells: !cell || cells.includes(cell) ? cells.filter((each) => each !== cell) : [...cells, cell],
      };
    });

  /** @param {Own} next */
  function show(next) {
    own = next;
    fill(cards, own.deck ? ownDeck(game, board, own.deck, change) : stoneCells(own.gardens ?? [], toggle));
    fill(
      files,
      filePicker("Upload a file", upload),
      button("Download", () => download(`cards/${game}/file`).catch(complain), { disabled: own.isEmpty }),
      button("Delete", clear, { disabled: own.isEmpty }),
    );
    fill(
      nets,
      netList(own.variants, (variant) => send(`nets/${game}/remove`, () => ({ variant }))),
    );
    adapting.offer(own.variants.filter(({ variant }) => variant.startsWith("own")));
    return own;
  }

  masthead(own.title, html("a", { href: "#/" }, "Done"));
  const addNet = filePicker("Add a net from “kibitz train”", (file) => send(`nets/${game}`, () => file));
  fill(
    root,
    html(
      "div",
      { class: "start own-cards" },
      html("h1", {}, "Your own cards"),
      html(
        "p",
        {},
        `Kibitz has stand-ins for ${own.standIn}. Enter what your copy shows. Every change is saved at once.`,
      ),
      files,
      cards,
      html(
        "section",
        { class: "panel" },
        html("h2", {}, "A net that knows them"),
        html(
          "p",
          {},
          "The bots play any cards, and play them better with a net that has learned them. After a change to the cards, adapt it again.",
        ),
        adapting.element,
        nets,
        html("p", {}, addNet),
      ),
    ),
  );
  show(own);
}

/** @param {Garden[]} gardens @param {(size: string, cell?: string) => unknown} toggle */
function stoneCells(gardens, toggle) {
  const grids = gardens.map(({ size, players, rows, columns, cells, isOwn }) => {
    const name = `${counted(players, "player")}, ${columns} columns`;
    const buttons = range(rows * columns).map((index) => {
      const [row, column] = [Math.floor(index / columns) + 1, (index % columns) + 1];
      const cell = `r${row}c${column}`;
      return button(cells.includes(cell) ? "●" : "", () => toggle(size, cell), {
        "aria-label": `Row ${row}, column ${column}`,
        "aria-pressed": `${cells.includes(cell)}`,
        "data-key": `${size} ${cell}`,
        class: row === rows ? "desire" : null,
      });
    });
    return [
      html("h3", {}, name, " ", html("small", {}, isOwn ? "your own" : "a stand-in")),
      html(
        "div",
        { class: "cells", role: "group", "aria-label": name, style: `--columns: ${columns}` },
        buttons,
      ),
      html(
        "p",
        {},
        button("My table has just these", () => toggle(size), { disabled: isOwn }),
      ),
    ];
  });
  const advice = "Tap a cell to put a stone on it, or to take it off. The bottom row holds the desires.";
  return [html("h2", {}, "The cells that get a stone each day"), html("p", {}, advice), grids];
}
