/** A board on which every fact can be tapped and changed, and the game's verdict on it. */

import { capitalized } from "../lib/basics.js";
import { dialog } from "../lib/chrome.js";
import { button, fill, html } from "../lib/dom.js";
import { answers } from "./answers.js";
import { fields } from "./form.js";
import { statusArea } from "./turn.js";

/** @import {Question} from "../boards/contract.js" */
/** @import {Child} from "../lib/dom.js" */
/** @import {Stage} from "../lib/stage.js" */
/** @import {Field, Frame} from "../lib/types.js" */
/** @import {Draft} from "./draft.js" */
/** @typedef {{text: string, place: string[]}} Cause */
/** @typedef {{causes: Cause[], frame?: Frame, was?: string[], held?: number}} Preview */

export class Editor {
  status = statusArea("The position");
  answers = html("div", { class: "choices" });
  actions = html("div", { class: "actions" });
  #facts = html("div", { class: "form" });
  #checks = 0;

  /** @param {Stage} stage @param {Draft} draft @param {Field} [form] For a board that has no questions. */
  constructor(stage, draft, form) {
    this.stage = stage;
    this.draft = draft;
    this.frame = { ...stage.game.frame, moves: [] };
    this.element = html(
      "div",
      { class: "table editor" },
      html("div", { class: "main" }, stage.element),
      html(
        "aside",
        {},
        stage.beside(html("section", { class: "panel turn" }, this.status, this.answers, this.actions)),
        html("details", { class: "panel facts" }, html("summary", {}, "Every fact"), this.#facts),
      ),
    );
    stage.onEdit = (path) => this.#ask(this.stage.questions.find((question) => question.path === path));
    if (form && !stage.board?.questions) fill(this.#facts, fields(form, [], draft));
  }

  /** Draws the draft, whether or not it is possible. @param {Frame} [possible] It, as the game reads it. */
  draw(possible) {
    const { stage } = this;
    if (possible) this.draft.whole = possible.position;
    stage.show(stage.game, {
      ...(possible ?? this.frame),
      position: possible?.position ?? this.draft.position,
    });
    if (!stage.board?.questions) return;
    const lines = this.stage.questions
      .filter(({ choices, unlisted }) => choices && !unlisted)
      .map((question) => button(question.ask, () => this.#ask(question)));
    fill(this.#facts, lines);
  }

  /**
   * Asks the game what it makes of the draft, and shows that.
   * @param {() => Promise<Preview | void>} preview @param {(isPossible: boolean) => Child} actions
   * @param {Child} [advice]
   */
  async check(preview, actions, advice) {
    const turn = ++this.#checks;
    this.element.ariaBusy = "true";
    const answer = await preview();
    if (turn !== this.#checks) return;
    this.element.ariaBusy = null;
    if (!answer) return;
    this.draw(answer.frame);
    fill(this.status, html("div", { class: "verdict" }, this.#verdict(answer)), advice);
    fill(this.answers);
    fill(this.actions, actions(Boolean(answer.frame)));
    const faulty = answer.causes.flatMap((cause) => this.#about(cause));
    this.stage.mark(
      faulty.map(({ path }) => path),
      "faulty",
    );
  }

  /** An answer that is on its way no longer counts. */
  dropCheck() {
    this.#checks++;
    this.element.ariaBusy = null;
  }

  /** @param {Preview} preview */
  #verdict({ frame, causes, was = [], held = 0 }) {
    if (frame)
      return [
        html("p", { class: "possible" }, "✓ This position is possible."),
        was.map((text) =>
          html("p", {}, `Saving corrects the entry “${text}”, and replays the game from there.`),
        ),
        held > 0 &&
          html("p", { class: "problem" }, "Some later entries then no longer fit. You will be shown them."),
      ];
    /** @param {Cause} cause */
    const line = (cause) => {
      const [text, about] = [capitalized(cause.text.replaceAll("`", "")), this.#about(cause)];
      return html("li", {}, about.length === 1 ? button(text, () => this.#ask(about[0])) : text);
    };
    return [html("b", { class: "problem" }, "Not possible yet:"), html("ul", {}, causes.map(line))];
  }

  /** The questions whose answers hold a cause's place, or lie within it. @param {Cause} cause */
  #about({ place }) {
    const faulty = `${place.join(".")}.`;
    /** @param {string} own */
    const overlaps = (own) => `${own}.`.startsWith(faulty) || faulty.startsWith(`${own}.`);
    return this.stage.questions.filter(
      ({ path, places = [path], choices }) => choices && places.some(overlaps),
    );
  }

  /** @param {Question} [question] */
  #ask(question) {
    if (!question) return;
    const close = () => sheet.close();
    /** @type {HTMLDialogElement} */
    const sheet = dialog(
      question.ask,
      answers(question, this.draft, close),
      html("footer", {}, button("Done", close, { class: "primary" })),
    );
    if (matchMedia("(pointer: fine)").matches) sheet.querySelector("input")?.select();
  }
}
