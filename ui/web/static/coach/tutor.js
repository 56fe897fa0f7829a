/** The coach during a game: the tutor, whether the game is rated, and what it did to the rating. */

import { get, search } from "../lib/api.js";
import { capitalized } from "../lib/basics.js";
import { complain, dialog, remember, setting } from "../lib/chrome.js";
import { button, fill, html, select } from "../lib/dom.js";
import { isStale } from "../lib/stale.js";

/** @import {Stage} from "../lib/stage.js" */
/** @import {Game} from "../lib/types.js" */
/** @typedef {{text: string, grade: string, loss_text: string, reveals: boolean, reason: string, best_turn: string[], best_text: string}} Objection */

/** @type {[string, string][]} */
const SETTINGS = [
  ["", "Off"],
  ["blunder", "Warns of blunders"],
  ["mistake", "Warns of mistakes"],
  ["doubtful", "Warns of doubtful moves"],
];

export class Tutor {
  element = html("section", { class: "panel tutor", "aria-label": "The coach" });
  #note = html("p", { class: "aside", "aria-live": "polite" });
  #chooser = html(
    "label",
    {},
    html("b", {}, "Tutor"),
    select(SETTINGS, setting("tutor", ""), (least) => this.#set(least)),
  );
  #isLooking = false;

  /** @param {Stage} stage @param {AbortSignal} signal */
  constructor(stage, signal) {
    this.stage = stage;
    this.signal = signal;
    this.game = stage.game;
    this.element.hidden = this.game.mode !== "play" || this.game.seats.every((seat) => seat.level);
    fill(this.element, this.#chooser, this.#note);
  }

  /** @param {Game} game */
  show(game) {
    this.game = game;
    const isTutored = this.#least !== "";
    const rated = isTutored
      ? "With the tutor on, your next move makes this game unrated."
      : "A rated game. A hint, the tutor, an undo or a review before the end makes it unrated.";
    fill(this.#note, game.rated ? (game.frame.over ? "A rated game." : rated) : "This game is not rated.");
  }

  /** Makes the move, unless the tutor objects and the player thinks better of it. @param {string} token @param {() => unknown} move */
  async check(token, move) {
    if (!this.#least || this.element.hidden) return move();
    if (this.#isLooking) return null;
    const { id, version } = this.game;
    const table = this.element.closest(".table");
    this.#isLooking = true;
    table?.classList.add("tutored");
    try {
      const wanted = { version, token, least: this.#least };
      for await (const { objection } of search(`games/${id}/tutor`, wanted, this.signal)) {
        if (this.game.version !== version) return null; // it was undone meanwhile
        this.show({ ...this.game, rated: false });
        return objection ? this.#object(objection, move) : move();
      }
    } catch (error) {
      return isStale(error) ? this.stage.onStale() : complain(error);
    } finally {
      this.#isLooking = false;
      table?.classList.remove("tutored");
    }
    return null;
  }

  get #least() {
    const least = setting("tutor", "");
    return SETTINGS.some(([each]) => each === least) ? least : "";
  }

  /** @param {string} least */
  #set(least) {
    remember("tutor", least);
    this.show(this.game);
  }

  /** @param {Objection} objection @param {() => unknown} move */
  #object({ text, grade, loss_text, reveals, reason, best_turn, best_text }, move) {
    const why = html("div", { "aria-live": "polite" });
    const { stage, game } = this;
    function explain() {
      fill(why, html("p", {}, `It ${reason}.`), html("p", {}, html("b", {}, "Better: "), best_text));
      stage.advise([{ token: best_turn[0], text: "better" }]);
    }
    function playOn() {
      sheet.close();
      move();
    }
    stage.show(game, game.frame, game.log.at(-1)); // which takes back the first of two taps
    const sheet = dialog(
      grade === "doubtful" ? "That looks doubtful" : `That looks like a ${grade}`,
      html(
        "p",
        {},
        html("b", {}, capitalized(text)),
        ` loses ${lossInWords(loss_text)} against the best move.`,
      ),
      reveals && html("p", {}, "Something hidden would be revealed next. Nothing has been shown yet."),
      why,
      html(
        "footer",
        { class: "answers" },
        button("See why", explain),
        button("Play on", playOn),
        button("Think again", () => sheet.close(), { class: "primary", autofocus: true }),
      ),
    );
  }
}

/** @param {string} [loss] Such as "7.5%" or "2.0 pts". */
export function lossInWords(loss = "") {
  return loss.replace("%", "% of win chance").replace("pts", "points");
}

/** The way from a game into its mistakes, if a person played it. @param {Game} game */
export function learnButton({ id, seats }) {
  const link = html("a", { class: "button learn", href: `#/mistakes/${id}` }, "Learn from your mistakes");
  return seats.some((seat) => !seat.level) && link;
}

/** A line that fills itself once the table has answered. @param {Game} game @param {AbortSignal} signal */
export function ratingChange({ id, rated }, signal) {
  if (!rated) return null;
  const line = html("p", { class: "rating" }, "Your rating against the bots: …");
  get(`games/${id}/rating`, signal).then(({ rating, margin, change }) => {
    const figure = html("b", {}, `${rating} ± ${margin}`);
    const moved = ` (${change < 0 ? "−" : "+"}${Math.abs(change)})`;
    fill(line, rating !== undefined && ["Your rating against the bots: ", figure, moved]);
  }, complain);
  return line;
}
