/** What the site says about itself on every page: what it is loading, and what stands until it is mended. */

import { capitalized } from "../../web/static/lib/basics.js";
import { button, byId, html } from "../../web/static/lib/dom.js";

const label = html("span", { id: "loading-label" });
const bar = html("progress", { "aria-labelledby": "loading-label" });
const loading = html("div", { id: "loading", role: "status", hidden: true }, label, bar);
document.body.append(loading);

/** @type {Map<string, HTMLElement>} */
const banners = new Map();
let running = 0;

/** @template T @param {string} doing @param {Promise<T>} work */
export async function whileShowing(doing, work) {
  label.textContent = `${doing}…`;
  bar.removeAttribute("value");
  loading.hidden = false;
  running++;
  try {
    return await work;
  } finally {
    loading.hidden = --running === 0;
  }
}

/** @param {number} share */
export function showProgress(share) {
  bar.value = share;
}

/** Each topic has one banner. @param {string} topic @param {string} text Empty takes it away. @param {HTMLElement[]} actions */
export function banner(topic, text, ...actions) {
  const shown = banners.get(topic);
  if (shown?.firstChild?.textContent === capitalized(text)) return;
  shown?.remove();
  banners.delete(topic);
  if (!text) return;
  const words = html("span", {}, capitalized(text));
  const element = html("div", { class: "banner", role: "alert", "data-topic": topic }, words, actions);
  banners.set(topic, element);
  byId("page").before(element);
}

/** @param {string} topic @param {string} text */
export function offerReload(topic, text) {
  banner(
    topic,
    text,
    button("Reload", () => location.reload()),
  );
}
