/** Edits the position of a followed table, on the board itself or in a form. */

import { get, post } from "../lib/api.js";
import { capitalized } from "../lib/basics.js";
import { gallery, tile } from "../lib/choices.js";
import { complain, dialog, masthead, remember, setting } from "../lib/chrome.js";
import { button, fill, html } from "../lib/dom.js";
import { openStage } from "../lib/stage.js";
import { fieldAt, fieldName, fields, labelled } from "../panels/form.js";
import { againstBots, askToBranch } from "../panels/seats.js";

/** @import {Choice} from "../boards/contract.js" */
/** @import {Stage} from "../lib/stage.js" */
/** @import {Field, Frame, Game} from "../lib/types.js" */

/** @param {HTMLElement} root @param {AbortSignal} signal @param {string} id */
export async function editPage(root, signal, id) {
  const [{ game, stage }, { form, draft }] = await Promise.all([
    openStage(id, signal),
    get(`games/${id}/editor`, signal),
  ]);
  const editor = new Editor(game, stage, form, draft, signal);
  masthead(
    game.title,
    html("a", { href: `#/play/${id}`, onclick: () => remember("draft", "null") }, "Leave without saving"),
  );
  fill(root, editor.element);
  await editor.check();
}

class Editor {
  #verdict = html("div", { class: "verdict", "aria-live": "polite" });
  #actions = html("div", { class: "actions" });
  #form = html("div", { class: "form" });
  #checks = 0;

  /** @param {Game} game @param {Stage} stage @param {Field} form @param {any} draft @param {AbortSignal} signal */
  constructor(game, stage, form, draft, signal) {
    this.game = game;
    this.stage = stage;
    this.form = form;
    this.signal = signal;
    this.cards = stage.catalogue.cards ?? {};
    const kept = JSON.parse(setting("draft", "null"));
    this.draft = kept?.id === game.id && kept.version === game.version ? kept.draft : draft;
    /** The last draft that was possible, as the game reads it. */
    this.possible = { ...game.frame, moves: [] };
    const advice = html(
      "p",
      { class: "aside" },
      "Click anything with a dashed outline to change it, until the board matches your table. What you leave out counts as unseen.",
    );
    this.element = html(
      "div",
      { class: "table editor" },
      html("div", { class: "main" }, stage.element),
      html(
        "aside",
        {},
        html(
          "section",
          { class: "panel turn" },
          html("h2", {}, "Edit the position"),
          advice,
          this.#verdict,
          this.#actions,
        ),
        html("section", { class: "panel" }, html("h2", {}, "Every fact"), this.#form),
      ),
    );
    stage.onEdit = (path, choices) => this.#ask(path.split("."), choices?.());
    this.#drawForm();
  }

  /** @param {string[]} path */
  get(path) {
    return valueAt(this.draft, path) ?? null;
  }

  /** @param {string[]} path */
  implied(path) {
    return valueAt(this.possible.position, path);
  }

  /** @param {string[]} path @param {any} value */
  set(path, value) {
    const isTable = fieldAt(this.form, path).kind === "table";
    let holder = this.draft;
    for (const [depth, part] of path.slice(0, -1).entries()) {
      const place = path.slice(0, depth + 1);
      holder[part] ??=
        structuredClone(this.implied(place)) ?? (fieldAt(this.form, place).kind === "list" ? [] : {});
      holder = holder[part];
    }
    holder[path[path.length - 1]] = value ?? undefined; // which JSON leaves out
    remember("draft", JSON.stringify({ id: this.game.id, version: this.game.version, draft: this.draft }));
    if (isTable) this.#drawForm();
    this.check();
  }

  /** Asks the game what it makes of the draft, and draws that. */
  async check() {
    const turn = ++this.#checks;
    this.element.ariaBusy = "true";
    /** @type {{causes: string[], frame?: Frame} | undefined} */
    const answer = await post(`games/${this.game.id}/preview`, { position: this.draft }, this.signal)
      .catch(complain)
      .finally(() => {
        if (turn === this.#checks) this.element.ariaBusy = null;
      });
    if (!answer || turn !== this.#checks) return;
    this.possible = answer.frame ? { ...answer.frame, moves: [] } : this.possible;
    this.#drawBoard(!answer.frame);
    const causes = answer.causes.map((cause) => html("li", {}, capitalized(cause.replaceAll("`", ""))));
    fill(
      this.#verdict,
      answer.frame
        ? html("p", { class: "possible" }, "✓ This position is possible.")
        : [html("b", { class: "problem" }, "Not possible yet:"), html("ul", {}, causes)],
    );
    const disabled = !answer.frame;
    fill(
      this.#actions,
      button("Save and follow", () => this.#save(false).catch(complain), { class: "primary", disabled }),
      button("Play it against bots", () => this.#save(true).catch(complain), { disabled }),
    );
  }

  /** @param {boolean} isImpossible */
  #drawBoard(isImpossible) {
    const position = isImpossible ? filledIn(this.draft, this.possible.position) : this.possible.position;
    try {
      this.stage.show(this.game, { ...this.possible, position });
    } catch (error) {
      if (!isImpossible) throw error;
      this.stage.show(this.game, this.possible); // a board need not draw what cannot be
    }
  }

  #drawForm() {
    const open = [...this.#form.querySelectorAll("[open]")].map((group) => group.getAttribute("data-group"));
    fill(this.#form, fields(this.form, [], this));
    for (const group of this.#form.querySelectorAll("details"))
      group.open = open.includes(group.getAttribute("data-group"));
  }

  /** The dialog for one field. @param {string[]} path @param {Choice[]} [choices] */
  #ask(path, choices) {
    const field = fieldAt(this.form, path);
    const close = () => sheet.close();
    const content = !choices
      ? field.kind === "table"
        ? fields(field, path, this)
        : labelled(field, path, this, "Value")
      : field.kind === "list"
        ? this.#severalOf(path, choices)
        : this.#oneOf(path, choices, close);
    /** @type {HTMLDialogElement} */
    const sheet = dialog(
      fieldName(path),
      content,
      html("footer", {}, button("Done", close, { class: "primary" })),
    );
    sheet.addEventListener("close", () => this.#drawForm());
    sheet.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || choices || !(event.target instanceof HTMLInputElement)) return;
      event.preventDefault();
      close();
    });
    if (matchMedia("(pointer: fine)").matches || !choices) sheet.querySelector("input")?.select();
  }

  /** @param {string[]} path @param {Choice[]} choices @param {() => unknown} close */
  #oneOf(path, choices, close) {
    const current = JSON.stringify(this.get(path) ?? this.implied(path));
    /** @param {unknown} value */
    const choose = (value) => {
      this.set(path, value);
      close();
    };
    return gallery(
      choices.map(({ value, text, picture }) =>
        tile(text, picture, () => choose(value), {
          "data-value": value,
          "aria-pressed": `${JSON.stringify(value) === current}`,
        }),
      ),
    );
  }

  /** A list may hold a value twice, so a picture adds, and the list's own entries remove. @param {string[]} path @param {Choice[]} choices */
  #severalOf(path, choices) {
    const chosen = html("div", { class: "chosen" });
    /** @returns {string[]} */
    const entries = () => this.get(path) ?? this.implied(path) ?? [];
    /** @param {string[]} values */
    const change = (values) => {
      this.set(path, values);
      draw();
    };
    /** @param {string} value @param {number} place */
    const entry = (value, place) => {
      const { text = value, picture } = choices.find((choice) => choice.value === value) ?? {};
      const copy = /** @type {SVGSVGElement | undefined} */ (picture?.cloneNode(true));
      return tile(text, copy, () => change(entries().toSpliced(place, 1)), {
        "aria-label": `Remove: ${text}`,
        "data-key": `entry${place}`,
      });
    };
    const draw = () =>
      fill(
        chosen,
        html(
          "p",
          {},
          entries().length
            ? ["Here now. Click one to remove it.", button("Remove all", () => change([]))]
            : "Nothing is here.",
        ),
        html("div", { class: "gallery" }, entries().map(entry)),
      );
    draw();
    const offers = choices.map(({ value, text, picture }) =>
      tile(text, picture, () => change([...entries(), value]), { "data-value": value }),
    );
    return [chosen, html("p", {}, "Click to add:"), gallery(offers)];
  }

  /** @param {boolean} toPlay */
  async #save(toPlay) {
    const { id, version } = this.game;
    /** @type {Game} */
    const game = await post(`games/${id}/edit`, { version, position: this.draft }, this.signal);
    this.game = game;
    remember("draft", "null");
    if (toPlay)
      askToBranch(game, game.log.flatMap((turn) => turn.moves).length, againstBots(game, game.viewer ?? 0));
    else location.hash = `#/play/${id}`;
  }
}

/** @param {any} position @param {string[]} path */
function valueAt(position, path) {
  return path.reduce((holder, part) => holder?.[part], position);
}

/** The draft, with what it leaves out taken from a whole position. @param {any} draft @param {any} whole @returns {any} */
function filledIn(draft, whole) {
  if (draft === null || typeof draft !== "object" || Array.isArray(draft)) return draft ?? whole ?? null;
  return Object.fromEntries(
    Object.keys({ ...whole, ...draft }).map((key) => [key, filledIn(draft[key], whole?.[key])]),
  );
}
