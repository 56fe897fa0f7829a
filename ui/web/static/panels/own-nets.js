/** The user's own nets: adapting one to their cards, and adding one that was trained elsewhere. */

import { get, post, remove } from "../lib/api.js";
import { capitalized } from "../lib/basics.js";
import { complain } from "../lib/chrome.js";
import { button, fill, html, select } from "../lib/dom.js";

/** @typedef {{variant: string, text: string, hasNet: boolean}} Variant */
/** @typedef {{stage: string, seconds: number, done: number, text: string, result: string}} Run */

const POLL = 1000; // ms
/** @type {Record<string, string>} */
const STAGES = {
  training: "The net is learning. You may leave this page, and it goes on when the table is next started.",
  match: "The new net is playing a match against the old one.",
  stopped: "It is stopped. Adapt again to go on from there.",
  won: "The new net has won its match, and the bots and hints now use it.",
  lost: "The new net has not won its match, so the old one stays.",
  failed: "It has failed.",
};

const NO_TRAINER = "Adapting needs Kibitz on a computer. A net from there can be added here.";

export class Adapting {
  element = html("div");
  #progress = html("div", { class: "adapting", "aria-live": "polite" });
  #controls = html("div", { class: "answers" });
  /** @type {Variant[]} */
  #variants = [];
  #chosen = "";
  #stage = "";
  #timer = 0;

  /** @param {string} game @param {AbortSignal} signal @param {() => unknown} onWon */
  constructor(game, signal, onWon) {
    this.game = game;
    this.signal = signal;
    this.onWon = onWon;
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
    fill(this.element, this.#controls, this.#progress);
  }

  /** @param {Variant[]} variants Those with the user's own cards. */
  async offer(variants) {
    this.#variants = variants;
    if (!variants.some(({ variant }) => variant === this.#chosen)) this.#chosen = variants[0]?.variant ?? "";
    await this.#look(true);
  }

  /** @param {boolean} [redraws] */
  async #look(redraws) {
    try {
      const run = await get("adapting", this.signal);
      if (run.stage === "unavailable") fill(this.element, html("p", {}, NO_TRAINER));
      else this.#show(run, redraws);
    } catch (error) {
      complain(error);
    }
  }

  /** @param {Run} run @param {boolean} [redraws] */
  #show(run, redraws) {
    const [isRunning, was] = [["training", "match"].includes(run.stage), this.#stage];
    this.#stage = this.element.dataset.stage = run.stage;
    clearTimeout(this.#timer);
    if (isRunning) this.#timer = setTimeout(() => this.#look(), POLL);
    const bar = this.#progress.querySelector("progress");
    if (bar && run.stage === "training") bar.value = run.done;
    if (was === run.stage && !redraws) return;
    const value = run.stage === "training" && run.done;
    fill(
      this.#progress,
      run.stage &&
        html("p", {}, html("b", {}, `${run.text}. `), STAGES[run.stage], " ", capitalized(run.result)),
      isRunning && html("progress", { max: run.seconds, value, "aria-label": "Progress of the adapting" }),
    );
    this.#drawControls(isRunning, run.seconds);
    if (run.stage === "won" && was === "match") this.onWon();
  }

  /** @param {boolean} isRunning @param {number} seconds */
  #drawControls(isRunning, seconds) {
    if (!this.#variants.length && !isRunning)
      return fill(
        this.#controls,
        html("small", {}, "Once your own cards are in use, a net can be adapted to them."),
      );
    const start = () =>
      post("adapting", { game: this.game, variant: this.#chosen }).then((run) => this.#show(run), complain);
    const stop = () => remove("adapting").then(() => this.#look(), complain);
    const choose = (/** @type {string} */ variant) => {
      this.#chosen = variant;
    };
    const sizes = this.#variants.map(
      ({ variant, text }) => /** @type {[string, string]} */ ([variant, text]),
    );
    fill(
      this.#controls,
      select(sizes, this.#chosen, choose, { "aria-label": "For which game", disabled: isRunning }),
      button(`Adapt the net (${Math.ceil(seconds / 60)} min)`, start, {
        class: "primary",
        disabled: isRunning,
      }),
      button("Stop", stop, { disabled: !isRunning }),
    );
  }
}

/** @param {Variant[]} variants @param {(variant: string) => unknown} drop */
export function netList(variants, drop) {
  const lines = variants
    .filter(({ hasNet }) => hasNet)
    .map(({ variant, text }) =>
      html(
        "li",
        {},
        html("span", {}, `Your net plays for ${text}.`),
        button("Remove", () => drop(variant), { class: "quiet" }),
      ),
    );
  return lines.length > 0 && html("ul", { class: "nets" }, lines);
}
