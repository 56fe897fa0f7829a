/** Steps through a game, with the review's graph and grades. */

import { learnButton } from "../coach/tutor.js";
import { post, search } from "../lib/api.js";
import { seatName } from "../lib/art.js";
import { capitalized } from "../lib/basics.js";
import { complain, masthead, shortcuts } from "../lib/chrome.js";
import { button, fill, html } from "../lib/dom.js";
import { openStage } from "../lib/stage.js";
import { catchUp, isStale, watchGame } from "../lib/stale.js";
import { findings, SIGNS, verdict } from "../panels/findings.js";
import { Graph } from "../panels/graph.js";
import { commonTools, standInNote } from "../panels/help.js";
import { Hints } from "../panels/hints.js";
import { logList } from "../panels/log.js";
import { rematch, result, scores } from "../panels/scores.js";
import { againstBots, askToBranch, variationNote } from "../panels/seats.js";
import { statusArea } from "../panels/turn.js";

/** @import {Stage} from "../lib/stage.js" */
/** @import {Frame, Game, Review} from "../lib/types.js" */

/** @param {HTMLElement} root @param {AbortSignal} signal @param {string} id @param {string} [moment] */
export async function reviewPage(root, signal, id, moment) {
  const { game, stage } = await openStage(id, signal);
  const replay = new Replay(game, stage, signal);
  masthead(
    game.title,
    game.mode !== "record" && html("a", { href: `#/play/${id}` }, "The game"),
    commonTools(stage),
  );
  fill(root, replay.element);
  const asked = replay.stops.find((stop) => stop >= Number(moment));
  await replay.go(asked ?? (game.frame.over && !moment ? replay.stops[0] : replay.moves.length));
  if (replay.stops.length > 1 && !signal.aborted) replay.analyse();
}

class Replay {
  #status = statusArea("The decision");
  #actions = html("div", { class: "actions" });
  #others = html("div", { class: "others" });
  #progress = html("div", { class: "working" });
  #findings = html("section", { class: "panel", hidden: true });
  #scores = html("section", { class: "panel" });
  #log = html("div");
  /** @type {Review | null} */
  #review = null;
  /** The moment that is asked for, and the one on the board, in tokens from the start. */
  #wanted = 0;
  #index = 0;

  /** @param {Game} game @param {Stage} stage @param {AbortSignal} signal */
  constructor(game, stage, signal) {
    this.game = game;
    this.stage = stage;
    this.signal = signal;
    this.moves = game.log.flatMap((turn) => turn.moves);
    /** The moment before each decision, and the end. */
    this.stops = [
      ...this.moves.flatMap((move, index) => (move.startsWith("*") ? [] : [index])),
      this.moves.length,
    ];
    this.hints = new Hints(stage, signal);
    this.graph = new Graph(this.stops, game.names, (index) => this.go(index), signal);
    const overview = html(
      "section",
      { class: "panel overview", hidden: this.stops.length < 2 },
      this.#progress,
      this.graph.element,
    );
    this.element = html(
      "div",
      { class: "table review" },
      html("div", { class: "main" }, variationNote(game), overview, stage.element, standInNote(game)),
      html(
        "aside",
        {},
        stage.beside(
          html(
            "section",
            { class: "panel turn" },
            this.#status,
            this.#others,
            this.hints.element,
            this.#actions,
            this.#stepper(),
          ),
        ),
        this.stops.length > 1 && learnButton(game),
        this.#findings,
        this.#scores,
        html("section", { class: "panel" }, html("h2", {}, "Log"), this.#log),
      ),
    );
    const unfold = html(
      "button",
      { type: "button", class: "quiet", "aria-expanded": "false" },
      "Other moves to try",
    );
    unfold.onclick = () => {
      unfold.ariaExpanded = `${this.#others.classList.toggle("open")}`;
    };
    fill(this.#others, stage.choices, unfold);
    stage.onStale = () => catchUp();
    watchGame(() => game, stage.onStale, signal);
    stage.drawsFocus = false;
    stage.onMove = (token) => this.#playOn(token);
    this.#drawLog();
  }

  /** @param {number} index */
  async go(index) {
    this.#wanted = index;
    this.hints.clear();
    const { id, version } = this.game;
    /** @type {Frame | undefined} */
    const frame = await post(`games/${id}/frame`, { index, version }, this.signal).catch(recover);
    if (!frame || index !== this.#wanted) return;
    this.#index = index;
    history.replaceState(null, "", `#/review/${id}/${index}`); // so that Back and a reload come here
    const turn = this.game.log.findLast(({ first }) => first < index);
    const sofar = turn && {
      ...turn,
      moves: turn.moves.slice(0, index - turn.first),
      phrases: turn.phrases.slice(0, index - turn.first),
    };
    this.stage.show(this.game, frame.chance ? { ...frame, moves: [] } : frame, sofar);
    fill(this.#scores, scores(frame, this.game.names));
    this.#drawTurn();
    this.stage.reveal(this.#advice().flatMap(({ token }) => this.stage.thingsFor(token)));
    this.graph.point(index);
    this.element.dataset.index = `${index}`;
  }

  async analyse() {
    const bar = html("progress", { "aria-label": "Progress of the review" });
    fill(this.#progress, "Looking at every decision…", bar);
    const { id, version } = this.game;
    try {
      for await (const line of search(`games/${id}/review`, { version }, this.signal)) {
        if (line.review) return this.#showReview(line.review);
        Object.assign(bar, { max: line.total || 1, value: line.done });
      }
    } catch (error) {
      recover(error);
    }
    fill(
      this.#progress,
      button("Review again", () => this.analyse()),
    );
  }

  /** @param {Review} review */
  #showReview(review) {
    this.#review = review;
    fill(this.#progress);
    this.graph.show(review);
    fill(
      this.#findings,
      findings(peopleFirst(review, this.game), this.game.names, (index) => this.go(index)),
    );
    this.#findings.hidden = false;
    this.#drawLog();
    this.#drawTurn();
  }

  #stepper() {
    /** @param {number} by */
    const step = (by) => () => {
      const place = this.stops.indexOf(this.#wanted) + by;
      this.go(this.stops[Math.min(this.stops.length - 1, Math.max(0, place))]);
    };
    const [first, back, next, last] = [-Infinity, -1, 1, Infinity].map(step);
    shortcuts(
      { Home: first, ArrowLeft: back, ArrowRight: next, End: last, h: () => this.#hint() },
      this.signal,
    );
    return html(
      "div",
      { class: "stepper", "data-repeats": true },
      button("«", first, { "aria-label": "First decision" }),
      button("‹", back, { "aria-label": "Previous decision" }),
      button("›", next, { "aria-label": "Next decision" }),
      button("»", last, { "aria-label": "End of the game" }),
    );
  }

  #drawTurn() {
    const [{ frame }, { names, log }, review, index] = [this.stage, this.game, this.#review, this.#index];
    const played = log.flatMap((turn) => turn.phrases)[index];
    const decision = review?.decisions.find((each) => each.index === index);
    const place = html(
      "small",
      {},
      played ? `decision ${this.stops.indexOf(index) + 1} of ${this.stops.length - 1}` : "to move",
    );
    fill(
      this.#status,
      frame.over && result(frame, names),
      frame.actor !== null && html("h2", {}, seatName(frame.actor, names[frame.actor]), place),
      !frame.over && html("p", {}, played ? [html("b", {}, "Played: "), played] : capitalized(frame.prompt)),
      decision && verdict(decision, this.game.names),
    );
    fill(
      this.#actions,
      frame.over && rematch(this.game),
      !frame.over && [
        button("Hint", () => this.#hint(), { disabled: !frame.canHint }),
        button("Play on", () => this.#playOn(), {
          "data-tip": "Play on from here against bots. Or tap another move on the board.",
        }),
        button("Follow on", () => this.#followOn(), { "data-tip": "Follow a real table from here." }),
      ],
    );
    if (this.hints.element.hidden) this.stage.advise(this.#advice());
  }

  /** The better move, if there was one, and the one that was played. */
  #advice() {
    const [token, decision] = [
      this.moves[this.#index],
      this.#review?.decisions.find(({ index }) => index === this.#index),
    ];
    const better = decision && decision.grade !== "best" ? [{ token: decision.best, text: "better" }] : [];
    return token ? [...better, { token, text: "played" }] : [];
  }

  #drawLog() {
    /** @param {import("../lib/types.js").Turn} turn */
    const jump = (turn) => {
      if (turn.seat === null) return null;
      const own = this.#review?.decisions.filter(
        ({ index }) => index >= turn.first && index < turn.first + turn.moves.length,
      );
      const signs = own?.map(({ grade }) => SIGNS[grade]).filter(Boolean);
      return { go: () => this.go(turn.first), signs: signs?.join(" ") ?? "" };
    };
    fill(this.#log, logList(this.game.log, this.game.names, jump));
  }

  #hint() {
    if (this.stage.frame.canHint) this.hints.start(this.#index);
  }

  /** @param {string} [token] */
  #playOn(token) {
    const { actor, moves } = this.stage.frame;
    const own = token ? actor : (this.game.viewer ?? actor);
    askToBranch(
      this.game,
      this.#index,
      againstBots(this.game, own ?? 0),
      moves.find((move) => move.token === token),
    );
  }

  #followOn() {
    const seats = this.game.seats.map(({ name }) => ({ name, level: 0 }));
    askToBranch(this.game, this.#index, {
      mode: "follow",
      seats,
      me: this.game.viewer ?? this.stage.frame.actor ?? 0,
    });
  }
}

/** @param {unknown} error */
function recover(error) {
  if (isStale(error)) catchUp();
  else complain(error);
}

/** The turning points of the viewer, then of the other people, then of the bots. @param {Review} review @param {Game} game */
function peopleFirst(review, { seats, viewer }) {
  /** @param {number} index */
  function rank(index) {
    const seat = review.decisions.find((decision) => decision.index === index)?.seat ?? 0;
    return seats[seat].level ? 2 : Number(seat !== viewer);
  }
  return { ...review, findings: review.findings.toSorted((a, b) => rank(a) - rank(b)) };
}
