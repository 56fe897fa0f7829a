/** One tooltip for every element with a `data-tip`: on hover, on focus, and under a finger. */

import { capitalized } from "./basics.js";
import { html } from "./dom.js";

const GAP = 8;
const LONG_PRESS = 450; // ms
const tooltip = html("div", { id: "tooltip", "aria-hidden": "true", hidden: true });

export function watchTooltips() {
  // Not `pointerover`, which also fires when a new picture appears under a resting mouse.
  document.addEventListener("pointermove", (event) => show(event.target));
  document.addEventListener("pointerdown", (event) => show(event.target));
  document.addEventListener("focusin", ({ target }) => {
    if (target instanceof Element && target.matches(":focus-visible")) show(target);
  });
  document.addEventListener("scroll", hideTooltip, true);
  document.addEventListener("keydown", (event) => event.key === "Escape" && hideTooltip());
  holdToRead();
}

/** A finger that rests on a card reads it, and does not take it. */
function holdToRead() {
  let since = Infinity;
  document.addEventListener("pointerdown", (event) => {
    since = event.pointerType === "touch" && !tooltip.hidden ? event.timeStamp : Infinity;
  });
  /** @param {MouseEvent} event */
  function swallow(event) {
    if (event.detail > 0 && event.timeStamp - since > LONG_PRESS) event.stopPropagation();
  }
  document.addEventListener("click", swallow, true);
  document.addEventListener("contextmenu", (event) => since < Infinity && event.preventDefault());
}

export function hideTooltip() {
  tooltip.hidden = true;
}

/** @param {EventTarget | null} target */
function show(target) {
  const owner = target instanceof Element && target.closest("[data-tip]");
  if (!owner) return hideTooltip();
  (owner.closest("dialog") ?? document.body).append(tooltip); // nothing outside a dialog can lie on top of it
  tooltip.textContent = capitalized(owner.getAttribute("data-tip") ?? "");
  tooltip.hidden = false;
  const [thing, own] = [owner.getBoundingClientRect(), tooltip.getBoundingClientRect()];
  const left = Math.min(thing.left + (thing.width - own.width) / 2, innerWidth - own.width - GAP);
  const above = thing.top - own.height - GAP;
  tooltip.style.translate = `${Math.max(GAP, left)}px ${above < GAP ? thing.bottom + GAP : above}px`;
}
