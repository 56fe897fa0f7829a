/** Answers that the boards' questions share. */

import { centred, label } from "./art.js";
import { range } from "./basics.js";

/** @import {Choice} from "../boards/contract.js" */

/** The most entries of a list that has no limit of its own. */
export const ANY = 200;

/** @param {number} most @param {number} [least] @returns {() => Choice[]} */
export function numbers(most, least = 0) {
  return () =>
    range(most + 1 - least).map((step) => {
      const value = least + step;
      const picture = centred(40, label(value, 0, 0, 18));
      picture.classList.add("number");
      return { value, text: `${value}`, picture };
    });
}

/** "your" or "Ann's". @param {string} name */
export function whose(name) {
  return name === "You" ? "your" : `${name}’s`;
}
