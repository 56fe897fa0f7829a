/** The passage of time, in two halves that lie side by side or one above the other. */

import { at, box, label, scaled, seatMark } from "../../lib/art.js";
import { counted, range } from "../../lib/basics.js";
import { cost, points } from "./effects.js";
import { sidesBy, told } from "./places.js";
import { icon } from "./symbols.js";

/** @import {Scene} from "../contract.js" */

export const TRACK_HEIGHT = 52;

const [SPACE, TREE] = [39, 38];
const SEASONS = [
  { first: 0, worth: 0, ground: "#fbe6ea" },
  { first: 6, worth: 3, ground: "#e4f0cf" },
  { first: 11, worth: 6, ground: "#fadfb4" },
  { first: 15, worth: 10, ground: "#eaf1f8" },
];

/** @param {Scene} scene @param {number} half */
export function track(scene, half) {
  let x = 7;
  return range(half ? 10 : 11).map((step) => {
    const space = 11 * half + step;
    const toll = scene.catalogue.tolls[space - 1];
    const left = x + (toll ? TREE : 0);
    x = left + SPACE;
    return [toll && at(left - TREE / 2, 0, tree(scene, toll)), at(left, 5, field(scene, space))];
  });
}

/** @param {Scene} scene @param {number} toll */
function tree(scene, toll) {
  const text = `To pass this tree costs ${counted(toll, "seal")}.`;
  return told(scene, text, at(0, 21, scaled(1.2, icon("tree"))), at(-3, 37, scaled(0.8, cost("seal", toll))));
}

/** @param {Scene} scene @param {number} space */
function field(scene, space) {
  const season = SEASONS.findLast(({ first }) => first <= space) ?? SEASONS[0];
  const worth = season.worth + Math.max(0, space - 15);
  const here = sidesBy(scene, "track-order").filter(({ has }) => (has.track ?? 0) === space);
  const markers = here.map(({ key, seat }, depth) => {
    const shift = depth - (here.length - 1) / 2;
    const marker = at(
      18 + shift * 7,
      (here.length > 1 ? 23 : 28) + shift * (here.length > 2 ? 9 : 13),
      seatMark(seat),
    );
    return scene.editable(scene.moving(marker, `marker-${key}`), `${key}.track`);
  });
  const names = here.length ? ` From the top: ${here.map((side) => side.name).join(", ")}.` : "";
  return told(
    scene,
    `Space ${space} of the passage of time scores ${counted(worth, "point")}. The furthest marker starts the next round.${names}`,
    box(SPACE - 3, 42, season.ground, { rx: 7, stroke: "#0003" }),
    label(space, 18, worth || here.length ? 10 : 21, 11.5, { fill: "#6a655a" }),
    worth > 0 && !here.length && at(18, 30, scaled(0.85, points(worth))),
    markers.reverse(),
  );
}
