/** What surrounds every page: the masthead, notices, dialogs and remembered settings. */

import { Refusal } from "./api.js";
import { capitalized } from "./basics.js";
import { button, byId, fill, html } from "./dom.js";
import { hideTooltip } from "./tooltip.js";

/** @import {Child} from "./dom.js" */

/** The settings of this visit, where the browser forbids storage. @type {Map<string, string>} */
const unstored = new Map();

/** @param {string} where @param {Child[]} tools */
export function masthead(where, ...tools) {
  document.title = where ? `${where} · Kibitz` : "Kibitz";
  fill(byId("where"), where);
  fill(byId("tools"), tools);
}

/** @param {string} text Empty takes the notice away. */
export function notify(text) {
  const close = button("×", () => notify(""), { "aria-label": "Dismiss" });
  byId("notice").className = "";
  fill(byId("notice"), text ? [html("span", {}, capitalized(text)), close] : []);
}

/** A notice that tells of no fault. @param {string} text */
export function inform(text) {
  notify(text);
  byId("notice").className = "news";
}

/** Shows a refusal. A request that the page itself dropped is no news, and all else is a bug. @param {unknown} error */
export function complain(error) {
  if (error instanceof Refusal) notify(error.message);
  else if (!(error instanceof DOMException && error.name === "AbortError")) throw error;
}

/** @param {string} title @param {Child[]} content */
export function dialog(title, ...content) {
  const close = button("×", () => sheet.close(), { class: "quiet", "aria-label": "Close" });
  /** @type {HTMLDialogElement} */
  const sheet = html(
    "dialog",
    {
      "aria-label": title,
      onclose: () => sheet.remove(),
      onclick: (event) => event.target === sheet && sheet.close(),
    },
    html("div", {}, html("header", {}, html("h2", {}, title), close), content),
  );
  hideTooltip();
  document.body.append(sheet);
  sheet.showModal();
  return sheet;
}

/** @param {string} question @param {string} text @param {string} yes @param {() => unknown} action */
export function confirmFirst(question, text, yes, action) {
  function confirm() {
    sheet.close();
    action();
  }
  const answers = [button("Cancel", () => sheet.close()), button(yes, confirm, { class: "primary" })];
  const sheet = dialog(question, html("p", {}, text), html("footer", {}, answers));
}

/** @param {string} name @param {string} fallback */
export function setting(name, fallback) {
  try {
    return unstored.get(name) ?? localStorage.getItem(name) ?? fallback;
  } catch {
    return fallback;
  }
}

/** A setting that is JSON, or null. @param {string} name */
export function recalled(name) {
  try {
    return JSON.parse(setting(name, "null"));
  } catch {
    return null;
  }
}

/** @param {string} name @param {string} value */
export function remember(name, value) {
  try {
    localStorage.setItem(name, value);
    unstored.delete(name);
  } catch {
    unstored.set(name, value);
  }
}

/**
 * Calls an action when its key is pressed outside a field or a dialog.
 * @param {Record<string, () => unknown>} actions @param {AbortSignal} signal
 */
export function shortcuts(actions, signal) {
  /** @param {KeyboardEvent} event */
  function press(event) {
    const isTyping =
      event.target instanceof Element && event.target.closest("input:not([type=checkbox]), select, dialog");
    if (isTyping || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    if (!Object.hasOwn(actions, event.key)) return;
    event.preventDefault();
    actions[event.key]();
  }
  document.addEventListener("keydown", press, { signal });
}
