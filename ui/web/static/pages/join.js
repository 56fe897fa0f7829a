/** Joins a real table in the middle: from an empty board, question by question. No game exists until the end. */

import { post } from "../lib/api.js";
import { complain, masthead, recalled, remember } from "../lib/chrome.js";
import { button, fill, html, once } from "../lib/dom.js";
import { makeStage } from "../lib/stage.js";
import { answers } from "../panels/answers.js";
import { Draft } from "../panels/draft.js";
import { Editor } from "../panels/editor.js";
import { againstBots } from "../panels/seats.js";

/** @import {Question} from "../boards/contract.js" */
/** @import {Stage} from "../lib/stage.js" */
/**
 * @typedef {object} Joining What the browser keeps meanwhile.
 * @property {string} title
 * @property {object} wanted The request for the game, without its position.
 * @property {any} [fields]
 * @property {string[]} answered The paths of the questions so far.
 */

const KEPT = "joining";

/** @param {string} title @param {object} wanted */
export function beginJoining(title, wanted) {
  remember(KEPT, JSON.stringify({ title, wanted, answered: [] }));
  location.hash = "#/join";
}

/** @returns {Joining | null} */
export function unfinishedJoining() {
  return recalled(KEPT);
}

export function forgetJoining() {
  remember(KEPT, "null");
}

/** @param {HTMLElement} root @param {AbortSignal} signal */
export async function joinPage(root, signal) {
  const kept = unfinishedJoining();
  if (!kept) return location.replace("#/");
  const { game, catalogue } = await post("setup", kept.wanted, signal);
  const { stage } = await makeStage(game, catalogue, signal);
  const joiner = new Joiner(kept, stage, signal);
  masthead(game.title, html("a", { href: "#/", onclick: forgetJoining }, "Give up"));
  fill(root, joiner.editor.element);
  joiner.show();
}

class Joiner {
  /** Whether the change that is being made comes from the panel, whose pictures then stay where they are. */
  #isAnswering = false;

  /** @param {Joining} kept @param {Stage} stage @param {AbortSignal} signal */
  constructor(kept, stage, signal) {
    this.kept = kept;
    this.signal = signal;
    this.game = stage.game;
    stage.show(stage.game, { ...stage.frame, moves: [] });
    const empty = () => stage.board?.emptyTable?.(stage.scene);
    this.draft = new Draft(kept.fields ?? empty(), empty());
    this.editor = new Editor(stage, this.draft);
    this.draft.onChange = () => this.show(this.#isAnswering);
    const note = (/** @type {Event} */ { target }) => {
      this.#isAnswering = target instanceof Node && this.editor.answers.contains(target);
    };
    addEventListener("click", note, { signal, capture: true });
  }

  /** @param {boolean} [keepsAnswers] */
  show(keepsAnswers = false) {
    const { editor, kept } = this;
    remember(KEPT, JSON.stringify({ ...kept, fields: this.draft.fields }));
    editor.dropCheck();
    editor.draw();
    const due = editor.stage.questions.filter(
      ({ path, skip, open }) => !skip && (open || !kept.answered.includes(path)),
    );
    const question = keepsAnswers ? this.#asked(due) : due[0];
    editor.element.dataset.asks = question?.path ?? "";
    if (!question) return this.#finish();
    const [done, next] = [kept.answered.length, () => this.#pass(question)];
    fill(
      editor.status,
      html("h2", {}, question.ask),
      html("small", {}, `Step ${done + 1} of about ${done + due.length}`),
    );
    if (!keepsAnswers) fill(editor.answers, answers(question, this.draft, next, true));
    fill(editor.actions, this.#back(), button("Next", next, { class: "primary", disabled: question.open }));
    editor.stage.mark(question.spots ?? [question.path], "asked");
  }

  /** @param {Question[]} due */
  #asked(due) {
    return (
      this.editor.stage.questions.find(({ path }) => path === this.editor.element.dataset.asks) ?? due[0]
    );
  }

  /** @param {Question} question */
  #pass({ path }) {
    this.kept.answered = [...this.kept.answered.filter((each) => each !== path), path];
    this.show();
  }

  #back() {
    const back = () => {
      this.kept.answered.pop();
      this.show();
    };
    return button("Back", back, { disabled: !this.kept.answered.length });
  }

  #finish() {
    const wanted = { ...this.kept.wanted, position: this.draft.fields };
    /** @param {object} seating */
    const start = (seating) =>
      once(async () => {
        const { id } = await post("games", { ...wanted, ...seating }, this.signal);
        forgetJoining();
        location.replace(`#/play/${id}`);
      }, complain);
    this.editor.check(
      () => post("setup/preview", wanted, this.signal).catch(complain),
      (isPossible) => [
        this.#back(),
        button("Play against bots", start(againstBots(this.game, this.game.viewer ?? 0)), {
          disabled: !isPossible,
        }),
        button("Follow the table", start({}), { class: "primary", disabled: !isPossible }),
      ],
      html("p", { class: "aside" }, "Compare the board with your table, and tap whatever differs."),
    );
  }
}
