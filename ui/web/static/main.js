/** Shows the page that the address names: `#/`, or `#/PAGE`, perhaps with `/ID` and then `/MOMENT`. */

import { againPage, mistakesPage, puzzlesPage, solvePage } from "./coach/exercises.js";
import { progressPage } from "./coach/progress.js";
import { Refusal } from "./lib/api.js";
import { capitalized } from "./lib/basics.js";
import { complain, masthead, notify } from "./lib/chrome.js";
import { byId, fill, html } from "./lib/dom.js";
import { watchTaps } from "./lib/taps.js";
import { hideTooltip, watchTooltips } from "./lib/tooltip.js";
import { cardsPage } from "./pages/cards.js";
import { editPage } from "./pages/edit.js";
import { joinPage } from "./pages/join.js";
import { playPage } from "./pages/play.js";
import { reviewPage } from "./pages/review.js";
import { startPage } from "./pages/start.js";
import { dataTools } from "./panels/data.js";
import { SHARED, sharedPage } from "./panels/share.js";

/** @type {Record<string, (root: HTMLElement, signal: AbortSignal, id: string, moment?: string) => Promise<void>>} */
const PAGES = {
  play: playPage,
  review: reviewPage,
  edit: editPage,
  join: joinPage,
  cards: cardsPage,
  mistakes: mistakesPage,
  again: againPage,
  puzzles: puzzlesPage,
  solve: solvePage,
  progress: progressPage,
};

let visit = new AbortController();
let isAtStart = false;

async function route() {
  visit.abort(); // which also stops the searches of the page that is left
  visit = new AbortController();
  const [, name, id, moment] = location.hash.match(/^#\/([a-z]+)(?:\/([\w-]+))?(?:\/(\d+))?$/) ?? [];
  const root = byId("page");
  for (const open of document.querySelectorAll("dialog")) open.close();
  hideTooltip();
  notify("");
  masthead("");
  fill(root);
  const named = Object.hasOwn(PAGES, name) ? PAGES[name] : startPage;
  const page = location.hash.startsWith(SHARED) ? sharedPage : named;
  isAtStart = page === startPage;
  try {
    await page(root, visit.signal, id, moment);
  } catch (error) {
    if (!(error instanceof Refusal)) return complain(error);
    const back = html("a", { href: "#/" }, "Back to the start");
    fill(root, html("section", { class: "panel lost" }, html("p", {}, capitalized(error.message)), back));
  }
}

watchTaps();
watchTooltips();
byId("data").prepend(...dataTools());
addEventListener("hashchange", route);
addEventListener("lobbychange", () => {
  if (isAtStart) startPage(byId("page"), visit.signal).catch(complain);
});
route();
