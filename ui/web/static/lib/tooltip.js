/** One tooltip for every element with a `data-tip`: on hover, on focus, and under a finger. */

import { byId, capitalized } from "./dom.js";

const GAP = 8;

export function watchTooltips() {
  document.addEventListener("pointerover", (event) => show(event.target));
  document.addEventListener("focusin", ({ target }) => {
    if (target instanceof Element && target.matches(":focus-visible")) show(target);
  });
  document.addEventListener("scroll", hideTooltip, true);
  document.addEventListener("keydown", (event) => event.key === "Escape" && hideTooltip());
}

export function hideTooltip() {
  byId("tooltip").hidden = true;
}

/** @param {EventTarget | null} target */
function show(target) {
  const owner = target instanceof Element && target.closest("[data-tip]");
  if (!owner) return hideTooltip();
  const tooltip = byId("tooltip");
  tooltip.textContent = capitalized(owner.getAttribute("data-tip") ?? "");
  tooltip.hidden = false;
  const [thing, own] = [owner.getBoundingClientRect(), tooltip.getBoundingClientRect()];
  const left = Math.min(thing.left + (thing.width - own.width) / 2, innerWidth - own.width - GAP);
  const above = thing.top - own.height - GAP;
  tooltip.style.translate = `${Math.max(GAP, left)}px ${above < GAP ? thing.bottom + GAP : above}px`;
}
