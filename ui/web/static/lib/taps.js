/** Keeps a second tap from landing on whatever the first one brought to that spot. */

import { setting } from "./chrome.js";

const NEAR = 44; // px
const DOUBLE = 350; // ms from one tap to the next, below which they are one
const UNSEEN = 300; // ms for which a new picture counts as not yet seen
const IMPATIENT = 1500; // ms for which a tap may be repeated because nothing has happened yet

let last = { x: 0, y: 0, time: -Infinity };
let changed = -Infinity;
let isEcho = false;

/** Says that new things to tap have just appeared. */
export function noteNewPicture() {
  changed = performance.now();
}

/** Whatever is inside a `data-repeats`, such as a stepper, is meant to be tapped in quick succession. */
export function watchTaps() {
  /** @param {PointerEvent} event */
  function judge({ clientX, clientY, timeStamp, target }) {
    const since = timeStamp - last.time;
    const isHasty = since < DOUBLE || (since < IMPATIENT && timeStamp - changed < UNSEEN);
    const isNear = Math.hypot(clientX - last.x, clientY - last.y) < NEAR;
    const repeats = target instanceof Element && target.closest("[data-repeats], input[type=text]");
    isEcho = isHasty && isNear && !repeats && setting("taps", "") !== "all";
  }
  /** @param {MouseEvent} event */
  function swallow(event) {
    if (event.detail === 0) return; // a key, or a screen reader
    if (isEcho) {
      event.preventDefault();
      event.stopImmediatePropagation();
    }
    if (event.type === "click") last = { x: event.clientX, y: event.clientY, time: event.timeStamp };
  }
  addEventListener("pointerdown", judge, true);
  addEventListener("mousedown", swallow, true); // which would open a menu, or move the focus
  addEventListener("click", swallow, true);
}
