/** Below the start page: everything in one file, out and in. */

import { download, post, Refusal } from "../lib/api.js";
import { counted } from "../lib/basics.js";
import { complain, dialog } from "../lib/chrome.js";
import { button, html } from "../lib/dom.js";
import { askForLink } from "./share.js";

const MOST_BYTES = 300e6; // as in backup/archive.py; a phone must not even read a film that was picked by mistake

export function dataTools() {
  const input = html("input", { type: "file", onchange: ({ target }) => importFile(target).catch(complain) });
  return [
    html("h2", {}, "Your data"),
    html(
      "p",
      { class: "upload" },
      exportButton(),
      button("Import", () => input.click()),
      button("Open a link", askForLink),
      html(
        "span",
        { class: "aside" },
        "One file holds your games, reviews, cards, nets and progress. Importing it, here or on another device, only adds.",
      ),
    ),
  ];
}

export function exportButton() {
  return button("Export everything", () => download("export").catch(complain));
}

/** @param {HTMLInputElement} input */
async function importFile(input) {
  const [file] = input.files ?? [];
  input.value = "";
  if (!file) return;
  if (file.size > MOST_BYTES)
    throw new Refusal(`an export has at most ${MOST_BYTES / 1e6} MB, and this file has more`, 413);
  /** @type {{games: Record<string, number>, files: number, differing: string[]}} */
  const { games, files, differing } = await post("import", file);
  dispatchEvent(new Event("lobbychange"));
  const lines = [
    games.added > 0 && `${counted(games.added, "game")} added.`,
    games.continued > 0 && `${counted(games.continued, "game")} brought up to date.`,
    games.doubled > 0 &&
      `${counted(games.doubled, "game")} went on differently here and there: you now have both.`,
    games.present > 0 && `${counted(games.present, "game")} already here.`,
    files > 0 && `${counted(files, "file")} of reviews, cards, nets or progress added.`,
    differing.length > 0 &&
      `This table has its own ${differing.join(", ")}, and goes on with that. The imported version is kept as a .bak file, which every export holds.`,
  ].filter(Boolean);
  dialog(
    "Imported",
    (lines.length ? lines : ["The file holds nothing new."]).map((line) => html("p", {}, line)),
  );
}
