/** The start: a new game, the saved ones, and uploads. */

import { get, post, remove } from "../lib/api.js";
import { capitalized, counted } from "../lib/basics.js";
import { complain, dialog } from "../lib/chrome.js";
import { button, fill, html, select } from "../lib/dom.js";
import { loadBoard } from "../lib/stage.js";
import { seatRows, usualSeating } from "../panels/seats.js";

/** @import {Key, Kind, Saved} from "../lib/types.js" */

/** @type {Record<string, [title: string, meaning: string]>} */
const WAYS = {
  play: ["Play here", "Against bots, or people at this screen."],
  follow: ["Follow a real table", "Enter what happens, and get hints."],
  middle: ["Join in the middle", "Set up a position from a real table."],
};

/** @param {HTMLElement} root @param {AbortSignal} signal */
export async function startPage(root, signal) {
  /** @type {{kinds: Kind[], games: Saved[]}} */
  const { kinds, games } = await get("lobby", signal);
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
      shelf("Carry on", games.filter(isOpen), reload),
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
  return button([emblem, words], () => setUp(kind), { class: "cover", "data-game": kind.name });
}

/** @param {Kind} kind */
function setUp(kind) {
  const options = Object.fromEntries(kind.keys.map((key) => [key.name, key.default]));
  const seats = html("div");
  const problem = html("p", { class: "problem", role: "alert" });
  let way = "play";
  let seating = usualSeating("play", 0);

  function reseat() {
    const usual = usualSeating(way === "play" ? "play" : "follow", Number(options.players));
    const isSameMode = usual.mode === seating.mode;
    const taken = usual.seats.map((seat, number) => (isSameMode && seating.seats[number]) || seat);
    // "Me" stays in its seat, or in none, if it can.
    const fits = (/** @type {number | null} */ me) => (me === null ? isSameMode : taken[me]?.level === 0);
    seating = { ...usual, seats: taken, me: [seating.me, usual.me].find(fits) ?? null };
    fill(seats, seatRows(seating));
  }

  /** @param {Key} key */
  function option(key) {
    /** @param {string} value */
    const change = (value) => {
      options[key.name] = value;
      if (key.name === "players") reseat();
    };
    const control = key.values.length
      ? select(
          [...new Set([key.default, ...key.values])].sort().map((value) => [value, value || "default"]),
          key.default,
          change,
          { name: key.name },
        )
      : html("input", {
          type: "text",
          name: key.name,
          value: key.default,
          placeholder: "default",
          oninput: (event) => change(event.target.value),
        });
    const help = capitalized(key.help.replace(/ \([A-Z]+-\d[^)]*\)/g, ""));
    return html(
      "label",
      { class: "option" },
      html("b", {}, capitalized(key.name.replaceAll("-", " "))),
      control,
      html("small", {}, help, !key.values.length && `: ${key.valid}`),
    );
  }

  /** @param {[string, string[]]} entry */
  function wayChoice([name, [title, meaning]]) {
    const onchange = () => {
      way = name;
      reseat();
    };
    const radio = html("input", { type: "radio", name: "way", checked: name === way, onchange });
    return html("label", {}, radio, html("b", {}, title), html("small", {}, meaning));
  }

  async function start() {
    const middle = way === "middle";
    const { id } = await post("games", { game: kind.name, options, middle, ...seating });
    location.hash = `#/${middle ? "edit" : "play"}/${id}`;
  }

  reseat();
  const others = kind.keys.filter((key) => key.name !== "players");
  dialog(
    kind.title,
    html(
      "div",
      { class: "ways", role: "radiogroup", "aria-label": "How to play" },
      Object.entries(WAYS).map(wayChoice),
    ),
    kind.keys.filter((key) => key.name === "players").map(option),
    seats,
    others.length > 0 && html("details", {}, html("summary", {}, "More options"), others.map(option)),
    kind.standIn && html("p", { class: "aside" }, `Stand-in data: ${kind.standIn}.`),
    problem,
    html(
      "footer",
      {},
      button("Start", () => start().catch((error) => fill(problem, capitalized(error.message))), {
        class: "primary",
        autofocus: true,
      }),
    ),
  );
}

/** @param {string} title @param {Saved[]} games @param {() => unknown} reload */
function shelf(title, games, reload) {
  const lines = games.map((game) =>
    html(
      "li",
      {},
      savedGame(game),
      button("Delete", () => askToDelete(game, reload), { class: "quiet" }),
    ),
  );
  return (
    games.length > 0 && html("section", {}, html("h2", {}, title), html("ul", { class: "shelf" }, lines))
  );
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
    html("small", {}, `${how}${counted(game.turns, "turn")} · ${when}`),
    game.unsaved ? html("small", { class: "problem" }, `Not saved: ${game.unsaved}`) : false,
  );
}

/** @param {Saved} game @param {() => unknown} reload */
function askToDelete(game, reload) {
  function confirm() {
    sheet.close();
    remove(`games/${game.id}`).then(reload, complain);
  }
  const sheet = dialog(
    "Delete this game?",
    html("p", {}, "It cannot be brought back."),
    html(
      "footer",
      {},
      button("Keep it", () => sheet.close()),
      button("Delete it", confirm, { class: "primary" }),
    ),
  );
}

function uploader() {
  async function upload() {
    const [file] = input.files ?? [];
    input.value = "";
    if (file) location.hash = `#/review/${(await post("upload", file)).id}`;
  }
  const input = html("input", { type: "file", hidden: true, onchange: () => upload().catch(complain) });
  const meaning = html(
    "span",
    { class: "aside" },
    "A record (.kbz) or a position (.toml), to review or to play on from.",
  );
  return html(
    "p",
    { class: "upload" },
    button("Upload a game", () => input.click()),
    input,
    meaning,
  );
}
