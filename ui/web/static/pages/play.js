/** A game in progress: played here, or followed at a real table. */

import { get, post, Refusal, search } from "../lib/api.js";
import { seatName } from "../lib/art.js";
import { capitalized } from "../lib/basics.js";
import { complain, masthead, notify, remember, setting, shortcuts } from "../lib/chrome.js";
import { button, fill, html, select } from "../lib/dom.js";
import { bringIntoSight } from "../lib/marks.js";
import { openStage } from "../lib/stage.js";
import { commonTools, standInNote } from "../panels/help.js";
import { Hints } from "../panels/hints.js";
import { isDeal, logList, turnInWords } from "../panels/log.js";
import { result, scores } from "../panels/scores.js";

/** @import {Stage} from "../lib/stage.js" */
/** @import {Game} from "../lib/types.js" */

/** The least time in ms that a bot's step stays on the board. @type {[string, string][]} */
const PACES = [
  ["1400", "Slow bots"],
  ["650", "Steady bots"],
  ["0", "Quick bots"],
];

/** @param {HTMLElement} root @param {AbortSignal} signal @param {string} id */
export async function playPage(root, signal, id) {
  const { game, stage } = await openStage(id, signal);
  if (game.mode === "record") return location.replace(`#/review/${id}`);
  const table = new Table(game, stage, signal);
  masthead(
    game.title,
    game.mode === "follow" && html("a", { href: `#/edit/${id}` }, "Edit position"),
    html("a", { href: `#/review/${id}` }, "Review"),
    commonTools(stage),
  );
  fill(root, table.element);
  table.show(game);
}

class Table {
  #turn = html("section", { class: "panel turn" });
  #status = html("div", { class: "status", "aria-live": "polite" });
  #actions = html("div", { class: "actions" });
  #scores = html("section", { class: "panel" });
  #log = html("div");
  #isLive = setting("live", "") === "on";
  #pace = setting("pace", PACES[1][0]);
  /** Ends when the position changes, and with it a bot's search. */
  #moment = new AbortController();
  #isStalled = false;

  /** @param {Game} game @param {Stage} stage @param {AbortSignal} signal */
  constructor(game, stage, signal) {
    this.game = game;
    this.stage = stage;
    this.signal = signal;
    this.hints = new Hints(stage, signal);
    const pace = select(PACES, this.#pace, (value) => this.#setPace(value), {
      "aria-label": "Pace of the bots",
    });
    fill(this.#turn, this.#status, stage.choices, this.#actions);
    this.element = html(
      "div",
      { class: "table" },
      html("div", { class: "main" }, stage.element, standInNote(game.standIn)),
      html(
        "aside",
        {},
        this.#turn,
        this.hints.element,
        this.#scores,
        html(
          "section",
          { class: "panel" },
          html("h2", {}, "Log", game.seats.some((seat) => seat.level) && pace),
          this.#log,
        ),
      ),
    );
    stage.onMove = (token) => this.#send("move", { token });
    signal.addEventListener("abort", () => this.#moment.abort());
    shortcuts({ h: () => this.#hint(), u: () => this.#undo() }, signal);
  }

  /** @param {Game} game */
  show(game) {
    this.#moment.abort();
    this.#moment = new AbortController();
    this.game = game;
    this.#isStalled = false;
    this.hints.clear();
    this.#drawTurn();
    fill(this.#scores, scores(game.frame, game.names));
    fill(this.#log, logList(game.log, game.names));
    this.stage.show(game, game.frame, game.log.at(-1));
    bringIntoSight([...this.stage.element.querySelectorAll(".lit")], this.#turn);
    Object.assign(this.element.dataset, { version: game.version, waitsFor: game.waitsFor });
    if (game.unsaved) notify(`The game goes on, but it is not saved: ${game.unsaved}`);
    if (game.waitsFor === "bot") this.#letBotMove(this.#moment.signal);
    else if (this.#isLive) this.#hint();
  }

  #drawTurn() {
    const { game } = this;
    const live = html("input", {
      type: "checkbox",
      checked: this.#isLive,
      "data-key": "live",
      onchange: () => this.#toggleLive(),
    });
    fill(
      this.#status,
      game.frame.over ? result(game.frame, game.names) : [lately(game), this.#headline(), steps(game)],
    );
    fill(
      this.#actions,
      this.#nextStep(),
      button("Undo", () => this.#undo(), { disabled: !game.canUndo }),
      !game.frame.over && [
        button("Hint", () => this.#hint(), { disabled: !game.frame.canHint }),
        html("label", {}, live, "Live hints"),
      ],
    );
  }

  #headline() {
    const { frame, names, waitsFor, viewer } = this.game;
    if (frame.actor === null) return html("h2", {}, "What came up?");
    const isThinking = waitsFor === "bot" && !this.#isStalled;
    const doing = isThinking
      ? "is thinking"
      : frame.actor === viewer && names[viewer] === "You"
        ? "are to move"
        : "is to move";
    return html(
      "h2",
      {},
      seatName(frame.actor, names[frame.actor]),
      html("span", { class: isThinking ? "thinking" : null }, doing),
    );
  }

  /** The one button that leads on, where no move does. */
  #nextStep() {
    const { id, frame, names, waitsFor } = this.game;
    const next = names[frame.actor ?? 0];
    const primary = { class: "primary", "data-key": "next" };
    if (frame.over) return html("a", { class: "button primary", href: `#/review/${id}` }, "Review the game");
    if (this.#isStalled) return button("Try again", () => this.#refresh(), primary);
    if (waitsFor === "pass")
      return button(`Hide the cards and pass to ${next}`, () => this.#send("look", { seat: null }), primary);
    return (
      waitsFor === "look" &&
      button(`Show the cards of ${next}`, () => this.#send("look", { seat: frame.actor }), primary)
    );
  }

  #hint() {
    if (this.game.frame.canHint) this.hints.start(null);
  }

  #undo() {
    if (this.game.canUndo) this.#send("undo", {});
  }

  #toggleLive() {
    this.#isLive = !this.#isLive;
    remember("live", this.#isLive ? "on" : "");
    if (this.#isLive) this.#hint();
    else this.hints.clear();
  }

  /** @param {string} pace */
  #setPace(pace) {
    this.#pace = pace;
    remember("pace", pace);
  }

  /** @param {string} action @param {object} fields */
  async #send(action, fields) {
    if (this.element.ariaBusy) return;
    this.element.ariaBusy = "true";
    this.#moment.abort();
    notify("");
    try {
      this.show(
        await post(`games/${this.game.id}/${action}`, { version: this.game.version, ...fields }, this.signal),
      );
    } catch (error) {
      await this.#recover(error);
    } finally {
      this.element.ariaBusy = null;
    }
  }

  /** @param {AbortSignal} signal */
  async #letBotMove(signal) {
    const { id, version } = this.game;
    const pause = new Promise((done) => setTimeout(done, Number(this.#pace)));
    try {
      let next = null;
      for await (const game of search(`games/${id}/bot`, { version }, signal)) next = game;
      // The move is made already. Until it is shown, an undo must name the version that it made.
      if (next) this.game = { ...this.game, version: next.version };
      await pause;
      signal.throwIfAborted();
      if (next) this.show(next);
      else await this.#refresh();
    } catch (error) {
      await this.#recover(error);
    }
  }

  /** @param {unknown} error */
  async #recover(error) {
    if (error instanceof Refusal && error.status === 409) return this.#refresh();
    complain(error);
    if (error instanceof Refusal && this.game.waitsFor === "bot") {
      this.#isStalled = true;
      this.#drawTurn();
    }
  }

  async #refresh() {
    notify("");
    await get(`games/${this.game.id}`, this.signal).then((game) => this.show(game), complain);
  }
}

/** What the others did since the person to move last did anything. @param {Game} game */
function lately({ log, midTurn, names, frame, seats }) {
  const finished = (midTurn ? log.slice(0, -1) : log).filter((turn) => !isDeal(turn));
  const since = finished.findLastIndex((turn) => turn.seat !== null && !seats[turn.seat].level);
  const turns = finished.slice(since + 1).slice(-3);
  const isNews = turns.length > 0 && !(midTurn && frame.actor !== null && log.at(-1)?.seat === frame.actor);
  return (
    isNews &&
    html(
      "ul",
      { class: "lately" },
      turns.map((turn) => html("li", {}, turnInWords(turn, names))),
    )
  );
}

/** The steps of the turn so far, and the one that is due. @param {Game} game */
function steps({ log, midTurn, frame, waitsFor }) {
  if (waitsFor === "pass" || waitsFor === "look") return null;
  const turn = log.at(-1);
  const isOwn = midTurn && turn && turn.seat !== null && [null, turn.seat].includes(frame.actor);
  const done = isOwn ? turn.steps.map((phrase) => html("li", { class: "done" }, capitalized(phrase))) : [];
  return html(
    "ol",
    { class: "steps" },
    done,
    html("li", { class: "due", "aria-current": "step" }, capitalized(frame.prompt)),
  );
}
