/** Hints that refine while the search runs, in a list and on the board. */

import { search } from "../lib/api.js";
import { capitalized } from "../lib/basics.js";
import { complain } from "../lib/chrome.js";
import { button, fill, html } from "../lib/dom.js";
import { isStale } from "../lib/stale.js";
import { replyInWords, withNames } from "./findings.js";

/** @import {Hint, Option} from "../lib/types.js" */

export class Hints {
  element = html("section", { class: "hints", "aria-label": "Hints", hidden: true });
  #running = new AbortController();

  /** @param {import("../lib/stage.js").Stage} stage @param {AbortSignal} signal */
  constructor(stage, signal) {
    this.stage = stage;
    signal.addEventListener("abort", () => this.clear());
  }

  clear() {
    this.#running.abort();
    this.element.hidden = true;
    this.stage.advise([]);
  }

  /** @param {number | null} index A moment of the record, or null for the game as it stands. */
  async start(index) {
    this.clear();
    this.#running = new AbortController();
    const { signal } = this.#running;
    this.element.hidden = false;
    fill(this.element, this.#heading("thinking", true));
    try {
      const { id, version } = this.stage.game;
      for await (const hint of search(`games/${id}/hint`, { index, version }, signal)) this.#show(hint);
    } catch (error) {
      if (!signal.aborted) this.clear();
      if (isStale(error)) this.stage.onStale();
      else complain(error);
    }
  }

  /** @param {Hint} hint */
  #show(hint) {
    const effort = hint.exact ? "solved" : `${hint.nodes.toLocaleString("en")} simulations`;
    const reason = withNames(hint.reason, this.stage.game.names);
    const remarks = [hint.verdict, reason, capitalized(hint.remark)].filter(Boolean).join(" ");
    fill(
      this.element,
      this.#heading(effort, !hint.final),
      html(
        "ol",
        {},
        hint.moves.map((option, rank) =>
          html("li", {}, this.#line(option, rank, hint.exact), this.#notes(option, rank, hint)),
        ),
      ),
      remarks && html("p", { class: "aside" }, remarks),
    );
    this.stage.advise(
      hint.moves.map((option, rank) => ({ token: option.move, text: `#${rank + 1} ${worth(option)}` })),
    );
  }

  /** @param {string} effort @param {boolean} isRunning */
  #heading(effort, isRunning) {
    const close = button("×", () => this.clear(), { class: "quiet", "aria-label": "Close the hints" });
    return html("h2", {}, "Hints", html("small", { class: isRunning ? "thinking" : null }, effort), close);
  }

  /** What stands beneath a move. @param {Option} option @param {number} rank @param {Hint} hint */
  #notes(option, rank, hint) {
    const { names } = this.stage.game;
    const variants = option.variants.map((other, index) => {
      const differs = other.turn.findIndex((token, step) => token !== option.turn[step]);
      const figure = [worth(other), !hint.exact && margin(other)].filter(Boolean).join(" ");
      return `${rank + 1}${"bcdef"[index]} (${figure}): or ${other.steps.slice(differs).join("; ")}.`;
    });
    const isTold = rank === 0 || option.turn.join() === hint.compared?.join(); // by the hint's own reason
    const reason = !isTold && option.reason && `It ${withNames(option.reason, names)}.`;
    const reply = rank === 0 && option.reply && replyInWords(option.reply, names);
    return [...variants, reply, reason].map((note) => note && html("p", { class: "aside" }, note));
  }

  /** @param {Option} option @param {number} rank @param {boolean} exact */
  #line(option, rank, exact) {
    const detail = option.win === null ? "expected" : `to win, about ${option.points.toFixed(1)} points`;
    const parts = [
      html("b", { class: "rank" }, rank + 1),
      html("span", {}, capitalized(option.text)),
      html(
        "span",
        { class: "worth" },
        html("b", {}, worth(option)),
        !exact && html("small", {}, margin(option)),
      ),
    ];
    return button(parts, () => this.stage.onMove(option.move), {
      "data-key": `hint${rank}`,
      "data-tip": `${option.text}.\n${worth(option)} ${detail}. A tap plays its first step.`,
      style: `--share: ${100 * (option.win ?? 0)}%`,
    });
  }
}

/** @param {Option} option */
function worth({ win, points }) {
  return win === null ? `${points.toFixed(1)} pts` : `${Math.round(100 * win)}%`;
}

/** @param {Option} option */
function margin({ win, margin }) {
  return `± ${(win === null ? margin : Math.min(100 * margin, 99)).toFixed(1)}`;
}
