/** Makes links to a game or a position, and opens them. A link holds everything after its `#`. */

import { download, post, Refusal } from "../lib/api.js";
import { capitalized } from "../lib/basics.js";
import { complain, dialog } from "../lib/chrome.js";
import { button, fill, html } from "../lib/dom.js";

export const SHARED = "#/shared/";
const TITLES = { position: "This position", puzzle: "As a puzzle", game: "The whole game" };
const MOST_SENT = 20_000; // characters: enough for the table to see that a link is too long

/** @param {string} id */
export function shareButton(id) {
  async function share() {
    const index = document.querySelector(".table")?.getAttribute("data-index"); // in a review
    const codes = await post(`games/${id}/share`, { index: index ? Number(index) : null });
    showLinks(codes, file);
  }
  const save = () => download(`games/${id}/record`).catch(complain);
  const file = html("p", { class: "upload" }, button("Download", save), "The record, as a file.");
  /** A game that is too long for a link can still be saved. @param {unknown} error */
  const offerFile = (error) =>
    error instanceof Refusal && error.status === 413
      ? dialog("Share", html("p", { class: "problem" }, capitalized(error.message)), file)
      : complain(error);
  return button("Share", () => share().catch(offerFile));
}

/** @param {string} fen */
export function sharePuzzleButton(fen) {
  return button("Share", () => post("share", { fen }).then((codes) => showLinks(codes), complain));
}

/** @param {Record<string, string>} codes By what they hold. @param {HTMLElement} [more] */
function showLinks(codes, more) {
  const isSite = document.getElementById("build");
  dialog(
    "Share",
    html("p", {}, "A link holds the names and all that you can see here, and no hidden card."),
    Object.entries(TITLES).map(([kind, title]) => kind in codes && linkRow(title, codes[kind])),
    !isSite &&
      html(
        "p",
        { class: "aside" },
        "These addresses lead to your own computer. At any other Kibitz, paste one under “Open a link” on the start page.",
      ),
    more,
  );
}

/** @param {string} title @param {string} code */
function linkRow(title, code) {
  const url = `${location.origin}${location.pathname}${SHARED}${code}`;
  const field = html("input", {
    type: "url",
    readonly: true,
    value: url,
    onfocus: ({ target }) => target.select(),
  });
  const told = html("small", { role: "status" });
  async function copy() {
    field.select();
    try {
      await navigator.clipboard.writeText(url);
      fill(told, "Copied.");
    } catch {
      fill(told, "The link is selected: copy it with your browser's own command.");
    }
  }
  const send = () => navigator.share({ title: "Kibitz", url }).catch(() => {}); // the user may change their mind
  return html(
    "div",
    { class: "link" },
    html("label", {}, html("b", {}, title), field),
    button("Copy", copy, { "data-key": null }),
    "share" in navigator && button("Send", send, { "data-key": null }),
    told,
  );
}

/** An installed app on an iPhone is not given the links that are tapped elsewhere. */
export function askForLink() {
  const field = html("input", { type: "text", autofocus: true, autocomplete: "off" });
  const problem = html("p", { class: "problem", role: "alert" });
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    const [, code] = field.value.split(SHARED);
    if (code === undefined) fill(problem, `This is no link of Kibitz: those have “${SHARED}” in them.`);
    else location.hash = SHARED + code;
  }
  dialog(
    "Open a link",
    html(
      "form",
      { class: "link", onsubmit },
      html("label", {}, html("b", {}, "Paste the link"), field),
      html("button", { class: "primary" }, "Open"),
    ),
    problem,
  );
}

/** Adds the game to this table's, and shows it. @param {HTMLElement} _root @param {AbortSignal} signal */
export async function sharedPage(_root, signal) {
  const { id, isPuzzle } = await post(
    "shared",
    { code: unescaped(location.hash.slice(SHARED.length, MOST_SENT)) },
    signal,
  );
  location.replace(`#/${isPuzzle ? "solve" : "review"}/${id}`);
}

/** @param {string} code */
function unescaped(code) {
  try {
    return decodeURIComponent(code);
  } catch {
    throw new Refusal("this link is damaged: ask for it again, and copy all of it", 400);
  }
}
