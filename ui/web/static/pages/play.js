/** A game in progress: played here, or followed at a real table. */

import { learnButton, ratingChange, Tutor } from "../coach/tutor.js";
import { post, Refusal, search } from "../lib/api.js";
import { complain, inform, masthead, notify, remember, setting, shortcuts } from "../lib/chrome.js";
import { button, fill, html, select } from "../lib/dom.js";
import { openStage } from "../lib/stage.js";
import { isStale, MOVED_ON, watchGame } from "../lib/stale.js";
import { askWhichEntry, entriesOf, mending, misfit, misfitAnswers } from "../panels/corrections.js";
import { commonTools, standInNote } from "../panels/help.js";
import { Hints } from "../panels/hints.js";
import { logList } from "../panels/log.js";
import { rematch, result, scores } from "../panels/scores.js";
import { variationNote } from "../panels/seats.js";
import { headline, lately, statusArea, steps } from "../panels/turn.js";

/** @import {Stage} from "../lib/stage.js" */
/** @import {Game, Turn} from "../lib/types.js" */
/** @import {Entry} from "../panels/corrections.js" */

const QUICK = "0";
/** The least time in ms that a bot's step stays on the board. @type {[string, string][]} */
const PACES = [
  ["1400", "Slow bots"],
  ["650", "Steady bots"],
  [QUICK, "Quick bots"],
];
/** What a refusal left undone. @type {Record<string, string>} */
const UNDONE = { undo: "Nothing was taken back.", move: "Your move was not made." };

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
  #status = statusArea();
  #onward = html("div", { class: "answers onward" });
  /** Its buttons never change places, so that a finger that taps Undo again finds Undo. */
  #actions = html("div", { class: "actions" });
  #scores = html("section", { class: "panel" });
  #log = html("div");
  #pace = setting("pace", PACES[1][0]);
  /** Ends when the position changes, and with it a bot's search. */
  #moment = new AbortController();
  #isStalled = false;
  /** The change that is on its way. @type {Promise<unknown>} */
  #sending = Promise.resolve();
  /** The entry that is being corrected, while the board shows its moment. @type {Entry | null} */
  #mending = null;

  /** @param {Game} game @param {Stage} stage @param {AbortSignal} signal */
  constructor(game, stage, signal) {
    this.game = game;
    this.stage = stage;
    this.signal = signal;
    this.hints = new Hints(stage, signal);
    this.tutor = new Tutor(stage, signal);
    const pace = select(PACES, this.#pace, (value) => this.#setPace(value), {
      "aria-label": "Pace of the bots",
    });
    const parts = [this.#status, stage.choices, this.#onward, this.hints.element, this.#actions];
    const advice = game.mode === "follow" && html("small", {}, "Tap a line to correct it.");
    this.element = html(
      "div",
      { class: "table" },
      html("div", { class: "main" }, variationNote(game), stage.element, standInNote(game)),
      html(
        "aside",
        {},
        stage.beside(html("section", { class: "panel turn" }, parts)),
        this.#scores,
        this.tutor.element,
        html(
          "section",
          { class: "panel" },
          html("h2", {}, "Log", advice, game.seats.some((seat) => seat.level) && pace),
          this.#log,
        ),
      ),
    );
    stage.onMove = (token) =>
      this.#mending
        ? this.#send("amend", { index: this.#mending.index, token })
        : this.tutor.check(token, () => this.#send("move", { token }));
    stage.onStale = () => this.#refresh(MOVED_ON);
    watchGame(() => this.game, stage.onStale, signal);
    signal.addEventListener("abort", () => this.#moment.abort());
    shortcuts({ h: () => this.#hint(), u: () => this.#undo(), r: () => this.#redo() }, signal);
  }

  /** Whoever follows a table does so for the hints. */
  get #isLive() {
    return setting(`live-${this.game.mode}`, this.game.mode === "follow" ? "on" : "") === "on";
  }

  /** @param {Game} game @param {string} [news] What an undo or a redo has just done. */
  show(game, news = "") {
    this.#moment.abort();
    this.#moment = new AbortController();
    this.game = game;
    this.#isStalled = false;
    this.#mending = null;
    this.hints.clear();
    this.stage.show(game, game.frame, game.log.at(-1));
    this.#drawTurn(news);
    this.tutor.show(game);
    fill(this.#scores, scores(game.frame, game.names));
    fill(
      this.#log,
      logList(game.log, game.names, (turn) => this.#logLink(turn)),
    );
    this.stage.reveal();
    Object.assign(this.element.dataset, { version: game.version, waitsFor: game.waitsFor, mending: "" });
    if (game.unsaved) notify(`The game goes on, but it is not saved: ${game.unsaved}`);
    if (game.waitsFor === "bot") this.#letBotMove(this.#moment.signal);
    else if (this.#isLive && this.#isOwnTurn()) this.#hint();
  }

  #drawTurn(news = "") {
    const { game } = this;
    const isThinking = game.waitsFor === "bot" && !this.#isStalled;
    const told = game.frame.over
      ? [result(game.frame, game.names), ratingChange(game, this.signal)]
      : [!news && !game.misfit && lately(game), headline(game, isThinking), steps(game, this.stage.cue)];
    fill(this.#status, news && html("p", { class: "news" }, news), misfit(game), told);
    this.#status.scrollTop = game.misfit || game.frame.over ? 0 : this.#status.scrollHeight;
    fill(this.#onward, this.#nextSteps());
    this.#drawActions();
  }

  #drawActions() {
    const { undoing, redoing, frame, mode, log } = this.game;
    const isBusy = this.#mending !== null;
    const live = html("input", {
      type: "checkbox",
      checked: this.#isLive,
      "data-key": "live",
      onchange: () => this.#toggleLive(),
    });
    const entries = log.flatMap(entriesOf).reverse();
    /** @param {string} verb @param {string} text */
    const about = (verb, text) => ({ disabled: isBusy || !text, "data-tip": text && `${verb}: ${text}` });
    fill(
      this.#actions,
      button("Undo", () => this.#undo(), about("Takes back", undoing)),
      button("Redo", () => this.#redo(), about("Enters again", redoing)),
      mode === "follow" && button("Correct", () => this.#choose(entries), { disabled: !entries.length }),
      button("Hint", () => this.#hint(), { disabled: isBusy || !frame.canHint }),
      html("label", {}, live, "Live hints"),
    );
  }

  /** The buttons that lead on where no move does. Hiding and showing cards each have a place of their own. */
  #nextSteps() {
    const { id, frame, names, waitsFor, changesHands, viewer } = this.game;
    if (this.game.misfit)
      return misfitAnswers(this.game.misfit, (action) => this.#send("misfit", { action }));
    if (frame.over)
      return [
        rematch(this.game),
        html("a", { class: "button", href: `#/review/${id}` }, "Review the game"),
        learnButton(this.game),
      ];
    if (this.#isStalled) return button("Try again", () => this.#refresh(), { class: "primary" });
    if (!changesHands) return null;
    const next = names[frame.actor ?? 0];
    return [
      button(waitsFor === "pass" ? "Hide the cards and pass" : "Hide the cards", () => this.#look(null), {
        class: waitsFor === "pass" ? "primary" : null,
        disabled: viewer === null,
        "data-key": "hide",
      }),
      button("Show the cards", () => this.#look(frame.actor), {
        class: waitsFor === "look" ? "primary" : null,
        disabled: waitsFor !== "look",
        "data-key": "show",
        "aria-label": `Show the cards of ${next}`,
      }),
    ];
  }

  /** @param {Turn} turn */
  #logLink(turn) {
    const entries = this.game.mode === "follow" ? entriesOf(turn) : [];
    return entries.length ? { go: () => this.#choose(entries), signs: "" } : null;
  }

  /** @param {Entry[]} entries */
  #choose(entries) {
    askWhichEntry(this.stage, entries, (entry) => this.#mend(entry).catch((error) => this.#recover(error)));
  }

  /** Shows the board as it was before an entry, so that the right one can be tapped. @param {Entry} entry */
  async #mend(entry) {
    this.#moment.abort();
    const { id, version, names } = this.game;
    const frame = await post(`games/${id}/frame`, { index: entry.index, version }, this.signal);
    this.#mending = entry;
    this.hints.clear();
    this.stage.show(this.game, frame);
    const remove = () => this.#send("amend", { index: entry.index, token: null });
    fill(this.#status, mending(entry, names));
    fill(
      this.#onward,
      button("Leave it", () => this.#refresh()),
      button("It did not happen", remove),
    );
    this.#drawActions();
    scrollTo({ top: 0 });
    this.stage.reveal();
    this.element.dataset.mending = `${entry.index}`;
  }

  #isOwnTurn() {
    const { frame, viewer, misfit: held } = this.game;
    return !held && (viewer === null || frame.actor === viewer);
  }

  #hint() {
    if (!this.game.frame.canHint || this.#mending) return;
    this.hints.start(null);
    this.tutor.show({ ...this.game, rated: false });
  }

  async #undo() {
    await this.#sending;
    if (this.game.undoing && !this.#mending) this.#send("undo", {}, (game) => `Taken back: ${game.redoing}.`);
  }

  async #redo() {
    await this.#sending;
    if (this.game.redoing && !this.#mending)
      this.#send("redo", {}, (game) => `Entered again: ${game.undoing}.`);
  }

  /** @param {number | null} seat */
  #look(seat) {
    this.#send("look", { seat });
  }

  #toggleLive() {
    remember(`live-${this.game.mode}`, this.#isLive ? "" : "on");
    if (this.#isLive) this.#hint();
    else this.hints.clear();
  }

  /** @param {string} pace */
  #setPace(pace) {
    this.#pace = pace;
    remember("pace", pace);
  }

  /** @param {string} action @param {object} fields @param {(game: Game) => string} [news] */
  #send(action, fields, news) {
    if (this.element.ariaBusy) return;
    this.element.ariaBusy = "true";
    this.#moment.abort();
    notify("");
    this.#sending = post(
      `games/${this.game.id}/${action}`,
      { version: this.game.version, ...fields },
      this.signal,
    )
      .then((game) => this.show(game, news?.(game)))
      .catch((error) => this.#recover(error, UNDONE[action] ?? "Nothing was changed."))
      .finally(() => {
        this.element.ariaBusy = null;
      });
  }

  /** @param {AbortSignal} signal */
  async #letBotMove(signal) {
    const { id, version, frame } = this.game;
    const pause = new Promise((done) => setTimeout(done, Number(this.#pace)));
    try {
      let next = null;
      for await (const game of search(`games/${id}/bot`, { version }, signal)) next = game;
      // The move is made already. Until it is shown, a change must name the version that it made.
      if (next) this.game = { ...this.game, version: next.version };
      await pause;
      signal.throwIfAborted();
      if (!next) await this.#refresh();
      // Nobody can follow a quick bot's steps, so its turn is drawn when it is whole.
      else if (this.#pace === QUICK && next.waitsFor === "bot" && next.frame.actor === frame.actor)
        await this.#letBotMove(signal);
      else this.show(next);
    } catch (error) {
      await this.#recover(error);
    }
  }

  /** @param {unknown} error @param {string} [undone] */
  async #recover(error, undone = "") {
    if (isStale(error)) return this.#refresh(`${MOVED_ON} ${undone}`);
    complain(error);
    if (error instanceof Refusal && this.game.waitsFor === "bot") {
      this.#isStalled = true;
      this.#drawTurn();
    }
  }

  /** @param {string} [news] */
  async #refresh(news = "") {
    inform(news);
    await post(`games/${this.game.id}/open`, {}, this.signal).then((game) => this.show(game), complain);
  }
}
