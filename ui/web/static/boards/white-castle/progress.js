/** What lies above the board: the round, the step that a chain has reached, and the start draft. */

import { at, canvas, label, seatIcon } from "../../lib/art.js";
import { range } from "../../lib/basics.js";
import { button, html } from "../../lib/dom.js";
import { strip } from "../../lib/glyphs.js";
import { blank, boxFace, rivalAction, START, startFace } from "./cards.js";
import { holdings } from "./domain.js";
import { glyphs, words } from "./effects.js";
import { heldDie, sides, sidesBy, spot } from "./places.js";
import { COLOURS, icon, tile } from "./symbols.js";

/** @import {Scene} from "../contract.js" */
/** @import {Glyph} from "../../lib/glyphs.js" */

/** What to tap for each kind of move, and what that does. @type {[RegExp, string][]} */
const THINGS = [
  [/^(left|right)-/, "an end die to pick it up"],
  [/^pair/, "a pair of start cards to take it"],
  [/^audience/, "the gate to send a courtier"],
  [/^(climb|leap):/, "a room to climb to it"],
  [/-(plant|stone)$/, "a garden for a gardener"],
  [/^yard/, "a yard to send a warrior"],
  [/^box:/, "a lit box to use it"],
  [/^daimyo:/, "a place of the daimyo to take it"],
  [/^row:/, "a row of your domain to use it"],
  [/^discard:/, "the room that the rival enters"],
];

/** @param {Scene} scene */
export function progress(scene) {
  const order = sidesBy(scene, "order");
  const markers = html(
    "span",
    { class: "order" },
    order.map((side) => seatIcon(side.seat)),
  );
  const own = sides(scene)[scene.viewer ?? scene.actor ?? 0];
  return html(
    "div",
    { class: "round-bar pinned" },
    scene.editable(html("strong", {}, moment(scene)), "round"),
    scene.editable(
      scene.tip(markers, `The turn order: ${order.map((side) => side.name).join(", ")}.`),
      "order",
    ),
    scene.narrow && !scene.editing && holdings(scene, own),
    html("div", { class: "chain" }, chain(scene), html("span", { class: "cue" }, cue(scene)), finder(scene)),
  );
}

/** @param {Scene} scene */
function moment(scene) {
  const { stage = "turns", round = 1, pending = [] } = scene.position;
  const count = sides(scene).length;
  const left = COLOURS.flatMap((colour) => scene.position[colour]?.dice ?? []).filter(Boolean).length;
  const finished = 3 * (count + 1) - left - Number(pending.length > 0);
  const turn = Math.min(3, Math.max(0, Math.floor(finished / count)) + 1);
  /** @type {Record<string, string>} */
  const titles = {
    setup: "Set-up",
    draft: "Start cards",
    turns: scene.narrow ? `Round ${round} · ${turn}/3` : `Round ${round} of 3 · turn ${turn} of 3`,
    gardens: `End of round ${round}`,
    over: "Game over",
  };
  return titles[stage] ?? `Round ${round} of 3`;
}

/** @param {Scene} scene */
function cue(scene) {
  const held = heldDie(scene);
  if (held) return `Tap a lit space to put the ${held.colour} ${held.value} there`;
  const usual = scene.moves.filter((move) => !move.extra);
  if (!usual.length) return "";
  const sample = usual[usual.length >> 1].token.slice(1);
  if (scene.chance)
    return /^\d+$/.test(sample) ? `Pick the dice, or type them like ${sample}` : "Pick what came up";
  const things = THINGS.filter(([pattern]) => usual.some((move) => pattern.test(move.token))).map(
    ([, thing]) => thing,
  );
  return things.length && !scene.picked
    ? `Tap ${things.join(", or ")}`
    : `Tap a button${scene.narrow ? " below" : ""} to do as it says`;
}

/** On a phone, a button that scrolls to what is lit out of sight. @param {Scene} scene */
function finder({ narrow, moves }) {
  if (!narrow || !moves.some(({ token }) => THINGS.some(([pattern]) => pattern.test(token)))) return null;
  function scroll() {
    const lit = [...document.querySelectorAll(".white-castle .lit")].map((node) => ({
      node,
      top: node.getBoundingClientRect().top,
    }));
    lit.sort((a, b) => a.top - b.top);
    const next = lit.find(({ top }) => top > 0.6 * innerHeight) ?? lit[0];
    next?.node.scrollIntoView({ block: "start" });
  }
  return button("Show", scroll, { "aria-label": "Show what is lit" });
}

/** The effects that wait, the one that is due first. @param {Scene} scene */
function chain(scene) {
  /** @type {string[]} */
  const pending = scene.position.pending ?? [];
  return pending
    .filter((step) => !step.startsWith("refill:"))
    .map((step, index) => {
      const { drawn, text } = stepOf(step);
      const node = html(
        "span",
        { class: index ? "step" : "step due" },
        index ? "then" : "now",
        strip(drawn, 30),
      );
      return scene.tip(node, `${index ? "Later" : "Now"}: ${text}.`);
    });
}

/** The icon and the words of the steps that are no printed effect. @type {Record<string, [string, string]>} */
const STEPS = {
  audience: ["gate", "a courtier to the gate"],
  climb: ["up", "a courtier's climb"],
  daimyo: ["courtier", "a place on the daimyo card"],
  arrive: ["light", "a light box of the new card"],
  gardens: ["plant", "the gardens whose bridge has a die"],
  discard: ["up", "the room that the rival's courtier enters"],
  tie: ["gardener", "the garden for the rival's gardener"],
};

/** @param {string} step @returns {{drawn: Glyph[], text: string}} */
function stepOf(step) {
  const [name, detail] = step.split(/:(.*)/);
  if (name in STEPS) return { drawn: [[icon(STEPS[name][0]), 30]], text: STEPS[name][1] };
  if (name === "row")
    return {
      drawn: [
        [icon("domain"), 30],
        [tile(detail), 22],
      ],
      text: `the ${detail} row`,
    };
  if (name === "rival")
    return { drawn: rivalAction(detail).glyphs, text: `for the rival, ${rivalAction(detail).text}` };
  const [parts, word] = [step.split(/[&|]/), step.includes("|") ? "or" : "and"];
  /** @returns {Glyph} */
  const joint = () => [label(word, 0, 0, 12), 28];
  return {
    drawn: parts.flatMap((part, i) => (i ? [joint(), ...glyphs(part)] : glyphs(part))),
    text: parts.map(words).join(` ${word} `),
  };
}

/** @param {Scene} scene */
export function draft(scene) {
  const { stage, offers = [] } = scene.position;
  if (!["setup", "draft"].includes(stage) || !offers.length) return null;
  const pairs = range(offers.length).map((index) => {
    const [start, action] = offers[index]
      .split("+")
      .map((/** @type {string} */ id) => scene.catalogue.cards[id]);
    const face = start
      ? spot(
          scene,
          [`pair${index + 1}`],
          `Pair ${index + 1}: ${start.text}. Its domain card: ${action?.text ?? "not dealt yet"}.`,
          startFace(scene, start),
          at(
            START.width + 3,
            0,
            action ? boxFace(`[${action.box}]`, 44, START.height) : blank(44, START.height),
          ),
        )
      : [blank(START.width + 47, START.height), label("Taken", 101, 35, 13, { fill: "#6a655a" })];
    return canvas(START.width + 55, START.height + 8, at(4, 4, face));
  });
  return html("div", { class: "draft" }, pairs);
}
