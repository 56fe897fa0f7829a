/** Shows the page that the address names: `#/`, `#/play/ID`, `#/review/ID` or `#/edit/ID`. */

import { Refusal } from "./lib/api.js";
import { capitalized } from "./lib/basics.js";
import { complain, masthead, notify } from "./lib/chrome.js";
import { byId, fill, html } from "./lib/dom.js";
import { hideTooltip, watchTooltips } from "./lib/tooltip.js";
import { editPage } from "./pages/edit.js";
import { playPage } from "./pages/play.js";
import { reviewPage } from "./pages/review.js";
import { startPage } from "./pages/start.js";

/** @type {Record<string, (root: HTMLElement, signal: AbortSignal, id: string) => Promise<void>>} */
const PAGES = { play: playPage, review: reviewPage, edit: editPage };

let visit = new AbortController();

async function route() {
  visit.abort(); // which also stops the searches of the page that is left
  visit = new AbortController();
  const [, name, id] = location.hash.match(/^#\/(play|review|edit)\/([0-9a-f]+)$/) ?? [];
  const root = byId("page");
  for (const open of document.querySelectorAll("dialog")) open.close();
  hideTooltip();
  notify("");
  masthead("");
  fill(root);
  try {
    await (PAGES[name] ?? startPage)(root, visit.signal, id);
  } catch (error) {
    if (!(error instanceof Refusal)) return complain(error);
    const back = html("a", { href: "#/" }, "Back to the start");
    fill(root, html("section", { class: "panel lost" }, html("p", {}, capitalized(error.message)), back));
  }
}

watchTooltips();
addEventListener("hashchange", route);
route();
