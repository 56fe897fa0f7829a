/** The dialog for a new game. It starts as it was last left. */

import { post } from "../lib/api.js";
import { capitalized } from "../lib/basics.js";
import { dialog, recalled, remember } from "../lib/chrome.js";
import { button, fill, html, once, select } from "../lib/dom.js";
import { beginJoining } from "../pages/join.js";
import { seatRows, usualSeating } from "./seats.js";

/** @import {Key, Kind} from "../lib/types.js" */
/** @import {Seating} from "./seats.js" */

/** @type {Record<string, [title: string, meaning: string]>} */
const WAYS = {
  play: ["Play here", "Against bots, or people at this screen."],
  follow: ["Follow a real table", "Enter what happens, and get hints."],
  middle: ["Join in the middle", "Set up a position from a real table."],
};

/** @param {Kind} kind @param {string} [wantedWay] */
export function setUp(kind, wantedWay) {
  /** @type {{way?: string, options?: Record<string, string>, seatings?: Record<string, Seating>, own?: boolean}} */
  const last = recalled(`setup-${kind.name}`) ?? {};
  const options = Object.fromEntries(
    kind.keys.map((key) => [key.name, usable(key, last.options?.[key.name])]),
  );
  const seatings = last.seatings ?? {};
  const [seats, cards] = [html("div"), html("div", { class: "stand-ins", "aria-live": "polite" })];
  const problem = html("p", { class: "problem", role: "alert" });
  let [way, own, questions] = [wantedWay ?? last.way ?? "play", last.own ?? true, 0];
  const mode = () => (way === "play" ? "play" : "follow");
  const variant = () => ({ game: kind.name, options, own_cards: own });

  function reseat() {
    const [usual, old] = [usualSeating(mode(), Number(options.players)), seatings[mode()]];
    const taken = usual.seats.map((seat, number) => old?.seats[number] ?? seat);
    // "Me" stays in its seat, or in none, if it can.
    const fits = (/** @type {number | null | undefined} */ me) => me === null || taken[me ?? -1]?.level === 0;
    seatings[mode()] = { ...usual, seats: taken, me: [old?.me, usual.me].find(fits) ?? null };
    fill(seats, seatRows(seatings[mode()]));
  }

  async function tellStandIns() {
    const turn = ++questions;
    const { standIn, hasOwn } = await post("stand-ins", variant()).catch(() => ({})); // Start names the cause
    if (turn !== questions) return;
    const onchange = () => {
      own = !own;
      tellStandIns();
    };
    const box = html("input", { type: "checkbox", checked: own, onchange, "data-key": "own" });
    const link = html(
      "a",
      { href: `#/cards/${kind.name}` },
      hasOwn ? "Change your own cards" : "Enter your own",
    );
    fill(
      cards,
      hasOwn && html("label", {}, box, "Use my own cards"),
      (standIn || hasOwn) && html("p", {}, standIn, " ", link),
    );
  }

  /** @param {Key} key */
  function option(key) {
    /** @param {string} value */
    const change = (value) => {
      options[key.name] = value;
      if (key.name === "players") reseat();
      tellStandIns();
    };
    const value = options[key.name];
    const control = key.values.length
      ? select(
          [...new Set([key.default, ...key.values])].sort().map((each) => [each, each || "default"]),
          value,
          change,
          { name: key.name },
        )
      : html("input", {
          type: "text",
          name: key.name,
          value,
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
    const wanted = { ...variant(), ...seatings[mode()] };
    const { id } = await post(way === "middle" ? "setup" : "games", wanted);
    remember(`setup-${kind.name}`, JSON.stringify({ way, options, seatings, own }));
    if (way === "middle") beginJoining(kind.title, wanted);
    else location.hash = `#/play/${id}`;
  }

  reseat();
  tellStandIns();
  const others = kind.keys.filter((key) => key.name !== "players");
  const isUnusual = others.some((key) => options[key.name] !== key.default);
  const ways = Object.entries(WAYS).filter(([name]) => kind.hasBoard || name !== "middle");
  const refuse = (/** @type {Error} */ error) => fill(problem, capitalized(error.message));
  dialog(
    kind.title,
    html("div", { class: "ways", role: "radiogroup", "aria-label": "How to play" }, ways.map(wayChoice)),
    kind.keys.filter((key) => key.name === "players").map(option),
    cards,
    html("small", {}, "The seats are in the order in which the game begins."),
    seats,
    others.length > 0 &&
      html("details", { open: isUnusual }, html("summary", {}, "More options"), others.map(option)),
    problem,
    html("footer", {}, button("Start", once(start, refuse), { class: "primary", autofocus: true })),
  );
}

/** A remembered value, unless the game no longer has it. @param {Key} key @param {string} [value] */
function usable(key, value = key.default) {
  return !key.values.length || key.values.includes(value) ? value : key.default;
}
