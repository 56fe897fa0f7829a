/** Small pictures for the buttons, and for picking what was dealt or rolled. */

import { strip } from "../../lib/glyphs.js";
import { cardPicture, rewardPicture } from "./cards.js";
import { tileSet } from "./editing.js";
import { arrow, cost, glyphs } from "./effects.js";
import { COLOURS, die, icon } from "./symbols.js";

/** @import {Scene} from "../contract.js" */
/** @import {Glyph} from "../../lib/glyphs.js" */

/** @param {string} token @param {Scene} scene */
export function picture(token, scene) {
  if (token.startsWith("*")) return outcome(token.slice(1), scene);
  const drawn = decision(token, scene.position.pending?.[0] ?? "");
  return drawn.length ? strip(drawn, 30) : null;
}

/** @param {string} name @param {Scene} scene */
function outcome(name, scene) {
  const card = scene.catalogue.cards[name];
  if (card) return cardPicture(scene, card);
  if (name.startsWith("well-")) return rewardPicture(name.slice(5));
  if (/^\d+$/.test(name)) {
    const colour = COLOURS.find((each) => !scene.position[each].dice.length) ?? "wood";
    return strip(
      [...name].map((value) => [die(colour, Number(value)), 38]),
      44,
    );
  }
  const colours = name.split("-");
  return colours.every((colour) => COLOURS.includes(colour)) ? tileSet(colours) : null;
}

/** @param {string} token @param {string} due The effect that is being resolved. @returns {Glyph[]} */
function decision(token, due) {
  if (/^(food|iron|pearl)\b/.test(token)) return glyphs(token);
  if (token === "seal-coin") return glyphs("seal1>coin1");
  if (token.startsWith("seals-")) return glyphs(`seal2>${token.slice(6)}`);
  if (token === "first" || token === "second")
    return glyphs(due.split("&")[Number(token === "second")] ?? "");
  if (token === "skip") return [[icon("skip"), 30]];
  if (token === "pay")
    return due.startsWith("time") ? [[icon("seal"), 26], arrow(), [icon("tree"), 30]] : glyphs(due);
  const [verb] = token.split(":");
  return verb === "climb" || verb === "leap" ? [[cost("pearl", verb === "climb" ? 2 : 5), 36]] : [];
}
