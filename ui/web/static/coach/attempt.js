/** One exercise on the board: a try, its verdict, a nudge, and the answer. */

import { post, search } from "../lib/api.js";
import { counted } from "../lib/basics.js";
import { complain, masthead, notify, shortcuts } from "../lib/chrome.js";
import { button, fill, focus, html } from "../lib/dom.js";
import { makeStage } from "../lib/stage.js";
import { useWording } from "../lib/wording.js";
import { howToPlayButton } from "../panels/help.js";
import { scores } from "../panels/scores.js";
import { sharePuzzleButton } from "../panels/share.js";
import { statusArea, steps } from "../panels/turn.js";
import { lossInWords } from "./tutor.js";

/** @import {Child} from "../lib/dom.js" */
/** @import {Stage} from "../lib/stage.js" */
/** @import {Game} from "../lib/types.js" */
/**
 * @typedef {{fen: string, answer?: string[], missed?: string, loss_text?: string}} Exercise
 * @typedef {object} Task
 * @property {Exercise} exercise
 * @property {string} person
 * @property {string} heading
 * @property {boolean} [isOwn] Whether it is their own mistake, so that they are told what they played.
 * @property {Child} [tools] For the panel beside the board.
 * @property {(solved: boolean) => unknown} next
 */

/** @param {HTMLElement} root @param {AbortSignal} signal @param {Task} task */
export async function attempt(root, signal, task) {
  useWording(null);
  const told = await post("coach/position", { exercise: task.exercise }, signal);
  const { game, stage } = await makeStage(told.game, told.catalogue, signal);
  const page = new Attempt(game, stage, task, signal);
  masthead(game.title, sharePuzzleButton(task.exercise.fen), howToPlayButton(stage));
  fill(root, page.element);
  scrollTo({ top: 0 });
  page.restart();
}

class Attempt {
  #status = statusArea("The exercise");
  #actions = html("div", { class: "actions" });
  #scores = html("section", { class: "panel" });
  /** The moves of this try, and the table after each. @type {{token: string, game: Game}[]} */
  #line = [];
  /** @type {Child} */
  #feedback = null;
  /** What a nudge has left of the first moves. @type {string[] | null} */
  #among = null;
  /** @type {string[] | null} */
  #answer = null;
  #wasMissed = false;
  #isSolved = false;

  /** @param {Game} start @param {Stage} stage @param {Task} task @param {AbortSignal} signal */
  constructor(start, stage, task, signal) {
    this.start = start;
    this.stage = stage;
    this.task = task;
    this.signal = signal;
    const turn = html("section", { class: "panel turn" }, this.#status, stage.choices, this.#actions);
    this.element = html(
      "div",
      { class: "table exercise" },
      html(
        "div",
        { class: "main" },
        stage.element,
        start.standIn && html("p", { class: "aside stand-in" }, start.standIn),
      ),
      html("aside", {}, stage.beside(turn), task.tools, this.#scores),
    );
    stage.onMove = (token) => this.#alone(() => this.#move(token));
    shortcuts({ u: () => this.#takeBack(), h: () => this.#help(), n: () => this.#next() }, signal);
  }

  restart() {
    this.#line = [];
    this.#draw();
  }

  get #game() {
    return this.#line.at(-1)?.game ?? this.start;
  }

  #draw() {
    const game = this.#game;
    const among = this.#line.length || this.#answer ? null : this.#among;
    const moves = game.frame.moves.filter(({ token }) => among?.includes(token) ?? true);
    this.stage.show(game, { ...game.frame, moves }, game.log.at(-1));
    const isOnCourse = this.#line.every(({ token }, step) => token === this.#answer?.[step]);
    const token = isOnCourse && this.#answer?.[this.#line.length];
    if (token) this.stage.advise([{ token, text: "best" }]);
    fill(
      this.#status,
      html("h2", {}, this.task.heading),
      this.#feedback ?? this.#question(),
      game.waitsFor === "person" && steps(game, this.stage.cue),
    );
    this.#status.scrollTop = this.#line.length && !this.#isSolved ? this.#status.scrollHeight : 0;
    const isDone = this.#isSolved || this.#answer !== null;
    const next = button(isDone ? "Next" : "Skip", () => this.#next(), {
      class: isDone ? "primary" : null,
      "data-key": "next",
    });
    fill(
      this.#actions,
      button("Take back", () => this.#takeBack(), { disabled: !this.#line.length || this.#isSolved }),
      button(this.#among ? "Answer" : "Nudge", () => this.#help(), { disabled: isDone, "data-key": "help" }),
      next,
    );
    fill(this.#scores, scores(game.frame, game.names));
    this.stage.reveal();
    if (this.#isSolved) focus(next);
    this.element.dataset.state = this.#isSolved ? "solved" : this.#wasMissed ? "missed" : "open";
  }

  #question() {
    const { missed, loss_text } = this.task.exercise;
    const played = this.task.isOwn && this.start.frame.moves.find(({ token }) => token === missed);
    const text = played
      ? `You chose to ${played.text}, which lost ${lossInWords(loss_text)}. Find better.`
      : "";
    return html("p", {}, text || "Find the best turn.");
  }

  /** @param {string} token */
  async #move(token) {
    const moves = [...this.#line.map((step) => step.token), token];
    const { game } = await post("coach/position", { exercise: this.task.exercise, moves }, this.signal);
    if (game.waitsFor !== "person") return this.#judge(moves, game);
    this.#line.push({ token, game });
    return this.#draw();
  }

  /** @param {string[]} moves @param {Game} game The table after them. */
  async #judge(moves, game) {
    const verdict = await this.#ask("verdict", moves);
    const tried = game.log.at(-1)?.steps.join("; ");
    if (verdict.right) {
      const praise = verdict.is_best ? "That is the best turn." : "That is as good as the best turn.";
      this.#feedback = feedback("right", praise, comingBack(verdict));
      this.#isSolved = true;
      this.#line.push({ token: moves[moves.length - 1], game });
      return this.#draw();
    }
    const opening = verdict.starts_well ? "The right start, but the rest loses" : "Not that: it loses";
    const reason = verdict.reason && `It ${verdict.reason}. `;
    this.#feedback = feedback(
      "wrong",
      `${opening} ${lossInWords(verdict.loss_text)}.`,
      reason,
      `You tried: ${tried}.`,
    );
    this.#wasMissed = true;
    return this.restart();
  }

  #help() {
    if (!this.#isSolved && !this.#answer) this.#alone(() => (this.#among ? this.#tell() : this.#nudge()));
  }

  async #nudge() {
    const { among, stake } = await this.#ask("nudge");
    const left = `Only ${counted(among.length, "first move")} can be made now, and one is the best.`;
    this.#feedback = feedback("nudge", stake ? `Think about ${stake}.` : "A nudge.", left);
    this.#among = among;
    this.#wasMissed = true;
    this.restart();
  }

  async #tell() {
    const answer = await this.#ask("answer");
    const missed = this.start.frame.moves.find(({ token }) => token === this.task.exercise.missed);
    const why = missed && answer.reason && `Another move, “${missed.text}”, ${answer.reason}. `;
    this.#feedback = feedback("answer", `Best: ${answer.text}.`, why, comingBack(answer));
    this.#answer = answer.turn;
    this.restart();
  }

  #takeBack() {
    if (this.#isSolved || this.element.ariaBusy || !this.#line.pop()) return;
    this.#draw();
  }

  #next() {
    this.#alone(async () => this.task.next(this.#isSolved && !this.#wasMissed));
  }

  /** @param {string} what @param {string[]} [moves] */
  async #ask(what, moves = []) {
    const { exercise, person } = this.task;
    for await (const line of search(`coach/${what}`, { exercise, person, moves }, this.signal)) {
      notify(line.unsaved);
      return line;
    }
    throw new DOMException("the table hung up", "AbortError");
  }

  /** Does one thing at a time, and passes over taps in the meantime. @param {() => Promise<unknown>} action */
  #alone(action) {
    if (this.element.ariaBusy) return;
    this.element.ariaBusy = "true";
    this.#status.firstElementChild?.classList.add("thinking");
    action()
      .catch(complain)
      .finally(() => {
        this.element.ariaBusy = null;
        this.#status.firstElementChild?.classList.remove("thinking");
      });
  }
}

/** @param {string} kind @param {string} headline @param {Child[]} more */
function feedback(kind, headline, ...more) {
  return html("p", { class: `feedback ${kind}` }, html("b", {}, headline), " ", more);
}

/** @param {{backInDays: number | null}} told */
function comingBack({ backInDays }) {
  if (!backInDays) return "";
  return `It comes back ${backInDays === 1 ? "tomorrow" : `in ${backInDays} days`}.`;
}
