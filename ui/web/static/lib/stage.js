/** Shows a game's board, and turns clicks on it into moves. boards/contract.js says what a board may rely on. */

import { get, post } from "./api.js";
import { choices } from "./choices.js";
import { fill, focus, html } from "./dom.js";
import { atRest, badge, bringIntoSight, centre, glide, isCramped, ring, roam, underThumb } from "./marks.js";
import { settleRoles } from "./roles.js";
import { noteNewPicture } from "./taps.js";
import { hideTooltip } from "./tooltip.js";
import { heard, useWording } from "./wording.js";

/** @import {Board, Question, Scene, Tokens} from "../boards/contract.js" */
/** @import {Frame, Game, Turn} from "./types.js" */
/** @typedef {{node: Element, tokens: string[]}} Claim */
/** @typedef {{token: string, text: string}} Advice */

const PHONE = matchMedia("(max-width: 700px)");

/** @param {string} name @returns {Promise<Board>} */
export function loadBoard(name) {
  return import(`../boards/${name}.js`);
}

/** @param {string} id @param {AbortSignal} signal */
export async function openStage(id, signal) {
  useWording(null);
  /** @type {[Game, any]} */
  const [told, catalogue] = await Promise.all([
    post(`games/${id}/open`, {}, signal),
    get(`games/${id}/catalogue`, signal),
  ]);
  return makeStage(told, catalogue, signal);
}

/** @param {Game} told @param {any} catalogue @param {AbortSignal} signal */
export async function makeStage(told, catalogue, signal) {
  const board = told.hasBoard ? await loadBoard(told.game) : null;
  signal.throwIfAborted();
  const names = told.names.map((name) => (name === "You" ? "your seat" : name));
  useWording((text) => {
    const named = text.replace(/\bp([1-4])\b/g, (word, seat) => names[seat - 1] ?? word);
    return board?.reword?.(named, catalogue) ?? named;
  });
  /** @type {Game} */
  const game = heard(JSON.stringify(told));
  return { game, stage: new Stage(game, board, catalogue, signal) };
}

export class Stage {
  /** @type {(token: string) => unknown} */
  onMove = () => {};
  /** Called when the table says that the game has moved on. @type {() => unknown} */
  onStale = () => {};
  /** Set by the editor. @type {((path: string) => unknown) | null} */
  onEdit = null;
  /** In the editor, those about the position that is shown. @type {Question[]} */
  questions = [];
  /** What a tap will do, where the board itself does not say it. */
  cue = html("p", { class: "cue" });
  /** Whether a keyboard user's focus goes to the board from outside it. In a review the arrow keys step. */
  drawsFocus = true;
  /** @type {string[] | null} */
  #picked = null;
  /** Whether a target with several tokens was clicked, so that they are buttons now. */
  #asking = false;
  /** @type {Claim[]} */
  #claims = [];
  /** @type {Map<string, Element>} */
  #moving = new Map();
  /** @type {Advice[]} */
  #advice = [];
  /** @type {Turn | null} */
  #lastTurn = null;
  #byKeyboard = false;
  /** In the editor, the class that a thing has beside `editable`, by its path. @type {Map<string, string>} */
  #marks = new Map();
  /** The panel that may lie over the board. @type {Element | null} */
  #panel = null;
  /** What is to stay in sight, until the user scrolls away. @type {Element[]} */
  #wanted = [];

  /** @param {Game} game @param {Board | null} board @param {any} catalogue @param {AbortSignal} signal */
  constructor(game, board, catalogue, signal) {
    this.game = game;
    this.frame = game.frame;
    this.board = board;
    this.catalogue = catalogue;
    this.element = html("section", {
      class: "board",
      "aria-label": "The board",
      tabindex: 0,
      onkeydown: (event) => this.#press(event),
      onclick: (event) => this.#reach(event),
    });
    /** The moves that have nothing to click on the board. */
    this.choices = html("div", { class: "choices" });
    /** The latest that the board has drawn. */
    this.scene = this.#scene({ sources: [], targets: [], edits: [], moving: new Map() });
    for (const gesture of ["wheel", "touchmove"])
      addEventListener(gesture, () => this.#wanted.splice(0), { signal, passive: true });
    PHONE.addEventListener("change", () => this.#draw(), { signal });
    addEventListener("keydown", (event) => event.key === "Escape" && this.#picked && this.#pick(null), {
      signal,
    });
    addEventListener("keydown", () => this.#noteInput(true), { signal, capture: true });
    addEventListener("pointerdown", () => this.#noteInput(false), { signal, capture: true });
  }

  /** @param {Game} game @param {Frame} frame @param {Turn | null} [lastTurn] */
  show(game, frame, lastTurn = null) {
    this.game = game;
    this.frame = frame;
    this.#lastTurn = lastTurn;
    this.#advice = [];
    this.#marks.clear();
    this.#pick(null);
  }

  /** Names the panel of the turn, which on a phone lies over the board's foot. @param {HTMLElement} panel */
  beside(panel) {
    this.#panel = panel;
    new ResizeObserver(() => this.reveal(this.#wanted)).observe(panel);
    return panel;
  }

  /** Scrolls to these things, or else to what can be tapped. @param {Element[]} [nodes] */
  reveal(nodes = [...this.element.querySelectorAll(".lit")]) {
    this.#wanted = nodes.filter((node) => node.isConnected && !node.closest(".pinned"));
    if (!this.#wanted.length) return;
    const covers = this.#panel && getComputedStyle(this.#panel).position === "sticky";
    const floor = innerHeight - (covers ? (this.#panel?.clientHeight ?? 0) + 4 : 0);
    const ceiling = this.element.querySelector(".pinned")?.clientHeight ?? 0;
    atRest(this.element, () => bringIntoSight(this.#wanted, ceiling, floor));
  }

  /** Marks things of the editor, and brings them into sight. @param {string[]} paths @param {string} kind */
  mark(paths, kind) {
    for (const path of paths) this.#marks.set(path, kind);
    const nodes = paths.flatMap((path) => [
      ...this.element.querySelectorAll(`[data-path="${CSS.escape(path)}"]`),
    ]);
    for (const node of nodes) node.classList.add(kind);
    this.reveal(nodes);
  }

  /** The things on the board that stand for a move. @param {string} token */
  thingsFor(token) {
    return this.#claims.filter(({ tokens }) => tokens.includes(token)).map(({ node }) => node);
  }

  /** @param {string} token */
  picture(token) {
    return this.board?.picture?.(token, this.scene) ?? null;
  }

  /** Marks moves on the board, the best first. @param {Advice[]} advice */
  advise(advice) {
    this.#advice = advice;
    atRest(this.element, () => this.#pinBadges());
    for (const folded of this.choices.querySelectorAll("details"))
      folded.open ||= !!folded.querySelector(".badge");
  }

  #pinBadges() {
    const advice = this.#advice;
    for (const old of [this.element, this.choices].flatMap((part) => [...part.querySelectorAll(".badge")]))
      old.remove();
    const buttons = [...this.choices.querySelectorAll("[data-move]")].map((node) => ({
      node,
      tokens: [node.getAttribute("data-move") ?? ""],
    }));
    for (const { node, tokens } of [...this.#claims, ...buttons]) {
      const rank = advice.findIndex(
        ({ token }) => tokens.includes(token) && (this.#picked?.includes(token) ?? true),
      );
      if (rank >= 0) badge(node, advice[rank].text, rank === 0);
    }
  }

  /** @param {boolean} byKeyboard */
  #noteInput(byKeyboard) {
    this.#byKeyboard = byKeyboard;
  }

  /** @param {string[] | null} tokens */
  #pick(tokens, asking = false) {
    this.#picked = tokens;
    this.#asking = asking;
    this.#draw();
  }

  /** The first of two taps, or the taking back of it. @param {string[] | null} tokens */
  #choose(tokens, asking = false) {
    this.#pick(tokens, asking);
    this.reveal();
  }

  #cueText() {
    if (!this.frame.moves.length) return "";
    if (this.choices.querySelector(".pairs"))
      return "Find the row of the first, and in it tap the second: that enters both.";
    if (this.frame.chance) return "Tap what came up, to enter it.";
    return this.board?.cue?.(this.scene) ?? (this.board ? "" : "Tap a move to make it.");
  }

  /** A tap that hit nothing goes to a small thing beside it. @param {MouseEvent} event */
  #reach(event) {
    if (!event.detail || (event.target instanceof Element && event.target.closest("button"))) return;
    const meant = underThumb([...this.element.querySelectorAll(".clickable")], event);
    meant?.dispatchEvent(new MouseEvent("click"));
  }

  #draw() {
    /** @type {{sources: Claim[], targets: Claim[], edits: Claim[], moving: Map<string, Element>}} */
    const found = { sources: [], targets: [], edits: [], moving: new Map() };
    this.scene = this.#scene(found);
    const drawing = this.board?.draw(this.scene) ?? html("pre", {}, this.frame.drawing);
    const before = new Map([...this.#moving].map(([key, node]) => [key, centre(node)]));
    const hadFocus = [this.element, this.choices].some((part) => part.contains(document.activeElement));
    hideTooltip();
    this.element.replaceChildren(drawing);
    this.#moving = found.moving;
    this.#claims = [...found.sources, ...found.targets];
    this.questions = (this.onEdit && this.board?.questions?.(this.scene)) || [];
    for (const { node } of found.edits) this.#lightFact(node);
    const loose = this.#lightMoves(found.sources, found.targets);
    settleRoles(this.element);
    const picture = (/** @type {string} */ token) => this.picture(token);
    const cancel = this.#picked && (() => this.#choose(null));
    fill(
      this.choices,
      choices(this.frame, loose, picture, this.board?.isPair, (token) => this.onMove(token), cancel),
    );
    fill(this.cue, this.#cueText());
    noteNewPicture();
    this.advise(this.#advice);
    const after = [...this.#moving].map(([key, node]) => ({ node, from: before.get(key), to: centre(node) }));
    for (const { node, from, to } of after) if (from) glide(node, from, to);
    const isAdrift = this.drawsFocus && document.activeElement === document.body;
    if (this.#byKeyboard && (hadFocus || isAdrift)) this.#refocus();
  }

  /** @param {{sources: Claim[], targets: Claim[], edits: Claim[], moving: Map<string, Element>}} found @returns {Scene} */
  #scene(found) {
    const { game, frame } = this;
    const legal = frame.moves.map((move) => move.token);
    /** @param {Claim[]} claims */
    const claimer =
      (claims) =>
      /** @type {Scene["target"]} */
      (node, wanted) => {
        const tokens = legal.filter(matcher(wanted));
        if (tokens.length) claims.push({ node, tokens });
        return node;
      };
    return {
      position: frame.position,
      catalogue: this.catalogue,
      options: game.options,
      names: game.names,
      actor: frame.actor,
      viewer: game.viewer,
      known: game.seats.flatMap(({ level }, seat) => (level || seat === game.viewer ? [seat] : [])),
      chance: frame.chance,
      over: frame.over,
      narrow: PHONE.matches,
      editing: this.onEdit !== null,
      moves: frame.moves,
      picked: this.#picked,
      lastTurn: this.#lastTurn,
      target: claimer(found.targets),
      source: claimer(found.sources),
      tip(node, text) {
        node.setAttribute("data-tip", text);
        node.setAttribute("aria-label", text);
        node.setAttribute("role", node.querySelector("[data-tip]") ? "group" : "img");
        node.setAttribute("tabindex", "-1");
        return node;
      },
      moving(node, key) {
        found.moving.set(key, node);
        return node;
      },
      editable: (node, path) => {
        if (!this.onEdit) return node;
        node.setAttribute("data-path", path);
        found.edits.push({ node, tokens: [] });
        onClick(node, () => this.onEdit?.(path));
        return node;
      },
    };
  }

  /** Lights what can be clicked now, and returns the moves that need a button. @param {Claim[]} sources @param {Claim[]} targets */
  #lightMoves(sources, targets) {
    const picked = this.#picked;
    const sourced = new Set(sources.flatMap((source) => source.tokens));
    const open = this.frame.moves.filter(({ token }) =>
      picked ? picked.includes(token) : !sourced.has(token),
    );
    /** @type {Claim[]} */
    const lit = [];
    for (const target of targets) {
      const tokens = target.tokens.filter((token) => open.some((move) => move.token === token));
      if (!tokens.length) continue;
      lit.push({ node: target.node, tokens });
      this.#light(target.node, tokens, this.#asking ? "picked" : "lit");
      onClick(target.node, () => {
        if (this.#asking) this.#choose(null);
        else if (tokens.length === 1) this.onMove(tokens[0]);
        else this.#choose(tokens, true);
      });
    }
    for (const { node, tokens } of sources) {
      if (node.hasAttribute("data-moves")) continue;
      const isPicked = picked?.every((token) => tokens.includes(token));
      this.#light(node, tokens, isPicked ? "picked" : picked ? "spare" : "lit");
      onClick(node, () => this.#choose(isPicked ? null : tokens));
    }
    const nodes = lit.map(({ node }) => node);
    const roomy = lit.filter(({ node }) => !(PHONE.matches && isCramped(node, nodes)));
    const reached = new Set(roomy.flatMap(({ tokens }) => tokens));
    return this.#asking ? open : open.filter((move) => !reached.has(move.token));
  }

  /** @param {Element} node @param {string[]} tokens @param {string} kind */
  #light(node, tokens, kind) {
    node.classList.add("clickable", kind);
    node.setAttribute("role", "button");
    node.setAttribute("tabindex", kind === "editable" ? "-1" : "0");
    if (tokens.length) node.setAttribute("data-moves", tokens.join(" "));
    const words = this.frame.moves.find((move) => move.token === tokens[0])?.text;
    if (words && (tokens.length === 1 || !node.hasAttribute("aria-label")))
      node.setAttribute("aria-label", words);
    ring(node);
  }

  /** @param {Element} node */
  #lightFact(node) {
    const path = node.getAttribute("data-path") ?? "";
    this.#light(node, [], "editable");
    node.classList.add(this.#marks.get(path) ?? "editable");
    node.ariaLabel ??= this.questions.find((question) => question.path === path)?.ask ?? null;
  }

  #refocus() {
    focus(this.element.querySelector(".lit") ?? this.choices.querySelector("input, button"));
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (
      event.target instanceof Element &&
      event.target.matches(".clickable") &&
      ["Enter", " "].includes(event.key)
    ) {
      event.preventDefault();
      if (!event.repeat) event.target.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    }
    roam(event, this.element);
  }
}

/** @param {Tokens} tokens @returns {(token: string) => boolean} */
function matcher(tokens) {
  return typeof tokens === "function" ? tokens : (token) => [tokens].flat().includes(token);
}

/** Where things lie on one another, the innermost takes the click. @param {Element} node @param {() => unknown} action */
function onClick(node, action) {
  node.addEventListener("click", (event) => {
    event.stopPropagation();
    action();
  });
}
