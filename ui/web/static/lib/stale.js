/** What a page does when its game has moved on in another tab, or on another device. */

import { get, Refusal } from "./api.js";
import { complain, inform } from "./chrome.js";

export const MOVED_ON = "The game has moved on elsewhere, and this page has caught up.";

/** @param {unknown} error */
export function isStale(error) {
  return error instanceof Refusal && error.status === 409;
}

/** Opens the page anew. @param {string} [news] */
export function catchUp(news = MOVED_ON) {
  dispatchEvent(new HashChangeEvent("hashchange"));
  inform(news);
}

/**
 * Looks at the game whenever the user comes back to the page.
 * @param {() => import("./types.js").Game} shown @param {() => unknown} onStale @param {AbortSignal} signal
 */
export function watchGame(shown, onStale, signal) {
  async function look() {
    const game = shown();
    if (document.hidden || game.waitsFor === "bot") return;
    const { version } = await get(`games/${game.id}`, signal);
    if (version !== game.version && game === shown() && !document.querySelector("[aria-busy=true]"))
      onStale();
  }
  addEventListener("focus", () => look().catch(complain), { signal });
  document.addEventListener("visibilitychange", () => look().catch(complain), { signal });
}
