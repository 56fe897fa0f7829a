/** The start: a new game, the saved ones, and uploads. */

import { coachOverview } from "../coach/overview.js";
import { get, post, remove } from "../lib/api.js";
import { capitalized, counted } from "../lib/basics.js";
import { complain, confirmFirst, inform } from "../lib/chrome.js";
import { button, filePicker, fill, html } from "../lib/dom.js";
import { loadBoard } from "../lib/stage.js";
import { setUp } from "../panels/setup.js";
import { forgetJoining, unfinishedJoining } from "./join.js";

/** @import {Kind, Saved} from "../lib/types.js" */

const SHOWN = 20; // games of a list, at first

/** @param {HTMLElement} root @param {AbortSignal} signal */
export async function startPage(root, signal) {
  /** @type {[{kinds: Kind[], games: Saved[]}, HTMLElement]} */
  const [{ kinds, games }, coach] = await Promise.all([get("lobby", signal), coachOverview(signal)]);
  const covers = await Promise.all(kinds.map(cover));
  signal.throwIfAborted();
  const reload = () => startPage(root, signal).catch(complain);
  const isOpen = (/** @type {Saved} */ game) => !game.over && game.mode !== "record";
  fill(
    root,
    html(
      "div",
      { class: "start" },
      html("h1", {}, "What shall we play?"),
      html("div", { class: "covers" }, covers),
      joining(reload),
      shelf("Carry on", games.filter(isOpen), reload),
      coach,
      shelf(
        "Look back",
        games.filter((game) => !isOpen(game)),
        reload,
      ),
      uploader(),
    ),
  );
}

/** @param {Kind} kind */
async function cover(kind) {
  const emblem = kind.hasBoard && (await loadBoard(kind.name)).emblem();
  const words = html("span", {}, html("b", {}, kind.title), html("span", {}, kind.summary));
  return html(
    "div",
    {},
    button([emblem, words], () => setUp(kind), { class: "cover", "data-game": kind.name }),
    html(
      "div",
      { class: "answers" },
      button("Follow a table", () => setUp(kind, "follow"), {
        "aria-label": `Follow a table of ${kind.title}`,
      }),
      kind.standIn &&
        html(
          "a",
          { class: "button", href: `#/cards/${kind.name}`, "aria-label": `Your own cards for ${kind.title}` },
          "Your own cards",
        ),
    ),
  );
}

/** @param {() => unknown} reload */
function joining(reload) {
  const kept = unfinishedJoining();
  if (!kept?.answered.length) return null;
  const forget = () => {
    forgetJoining();
    reload();
  };
  const link = html(
    "a",
    { href: "#/join" },
    html("b", {}, kept.title),
    html("span", {}, "Go on entering the table"),
  );
  return html("ul", { class: "shelf" }, html("li", {}, link, button("Give up", forget, { class: "quiet" })));
}

/** @param {string} title @param {Saved[]} games @param {() => unknown} reload */
function shelf(title, games, reload) {
  const list = html("ul", { class: "shelf" });
  const more = button("Show more", () => {
    const first = list.children.length;
    extend(10 * SHOWN);
    list.children[first].querySelector("a")?.focus();
  });
  /** @param {number} count */
  function extend(count) {
    for (const game of games.slice(list.children.length, list.children.length + count)) {
      const discard = button("Delete", () => askToDelete(game, reload), { class: "quiet" });
      list.append(html("li", {}, savedGame(game), discard));
    }
    if (list.children.length === games.length) rest.remove();
  }
  const rest = html("p", {}, more);
  const section = html("section", {}, html("h2", {}, title), list, rest);
  extend(SHOWN);
  return games.length > 0 && section;
}

/** @param {Saved} game */
function savedGame(game) {
  if (game.error) return html("span", { class: "problem" }, capitalized(game.error));
  const when = new Date(1000 * game.changed).toLocaleString(undefined, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const how = { play: "", follow: "real table · ", record: "uploaded · " }[game.mode];
  return html(
    "a",
    { href: `#/${game.over ? "review" : "play"}/${game.id}` },
    html("b", {}, game.title),
    html("span", {}, game.names.join(", ")),
    html(
      "small",
      {},
      `${game.variation ? "variation · " : ""}${how}${counted(game.turns, "turn")} · ${when}`,
    ),
    game.unsaved ? html("small", { class: "problem" }, `Not saved: ${game.unsaved}`) : false,
  );
}

/** @param {Saved} game @param {() => unknown} reload */
function askToDelete(game, reload) {
  const forget = () => remove(`games/${game.id}`).then(reload, complain);
  confirmFirst("Delete this game?", "It cannot be brought back.", "Delete it", forget);
}

function uploader() {
  /** @param {File} file */
  async function upload(file) {
    const { id, notice } = await post("upload", file);
    location.hash = `#/review/${id}`;
    addEventListener("hashchange", () => inform(notice), { once: true });
  }
  const meaning = "A record (.kbz) or a position (.toml), to review or to play on from.";
  const picker = filePicker("Upload a game", (file) => upload(file).catch(complain));
  return html("p", { class: "upload" }, picker, html("span", { class: "aside" }, meaning));
}
