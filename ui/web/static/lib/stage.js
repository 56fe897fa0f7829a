/** Shows a game's board, and turns clicks on it into moves. boards/contract.js says what a board may rely on. */

import { get } from "./api.js";
import { choices } from "./choices.js";
import { fill, focus, html } from "./dom.js";
import { badge, centre, glide, ring, roam } from "./marks.js";
import { hideTooltip } from "./tooltip.js";
import { heard, useWording } from "./wording.js";

/** @import {Board, Choice, Scene, Tokens} from "../boards/contract.js" */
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
    get(`games/${id}`, signal),
    get(`games/${id}/catalogue`, signal),
  ]);
  const board = told.hasBoard ? await loadBoard(told.game) : null;
  signal.throwIfAborted();
  const reword = board?.reword;
  if (reword) useWording((text) => reword(text, catalogue));
  /** @type {Game} */
  const game = heard(JSON.stringify(told));
  return { game, stage: new Stage(game, board, catalogue, signal) };
}

export class Stage {
  /** @type {(token: string) => unknown} */
  onMove = () => {};
  /** Set by the editor. @type {((path: string, choices?: () => Choice[]) => unknown) | null} */
  onEdit = null;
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
    });
    /** The moves that have nothing to click on the board. */
    this.choices = html("div", { class: "choices" });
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
    this.#pick(null);
  }

  /** Marks moves on the board, the best first. @param {Advice[]} advice */
  advise(advice) {
    this.#advice = advice;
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

  #draw() {
    /** @type {{sources: Claim[], targets: Claim[], edits: Claim[], moving: Map<string, Element>}} */
    const found = { sources: [], targets: [], edits: [], moving: new Map() };
    const scene = this.#scene(found);
    const drawing = this.board?.draw(scene) ?? html("pre", {}, this.frame.drawing);
    const before = new Map([...this.#moving].map(([key, node]) => [key, centre(node)]));
    const hadFocus = [this.element, this.choices].some((part) => part.contains(document.activeElement));
    hideTooltip();
    this.element.replaceChildren(drawing);
    this.#moving = found.moving;
    this.#claims = [...found.sources, ...found.targets];
    for (const { node } of found.edits) this.#light(node, [], "editable");
    const loose = this.#lightMoves(found.sources, found.targets);
    const picture = (/** @type {string} */ token) => this.board?.picture?.(token, scene) ?? null;
    const cancel = this.#picked && (() => this.#pick(null));
    fill(
      this.choices,
      choices(this.frame, loose, picture, (token) => this.onMove(token), cancel),
    );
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
      editable: (node, path, offered) => {
        if (!this.onEdit) return node;
        node.setAttribute("data-path", path);
        found.edits.push({ node, tokens: [] });
        onClick(node, () => this.onEdit?.(path, offered));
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
    const reached = new Set();
    for (const target of targets) {
      const tokens = target.tokens.filter((token) => open.some((move) => move.token === token));
      if (!tokens.length) continue;
      for (const token of tokens) reached.add(token);
      this.#light(target.node, tokens, this.#asking ? "picked" : "lit");
      onClick(target.node, () => {
        if (this.#asking) this.#pick(null);
        else if (tokens.length === 1) this.onMove(tokens[0]);
        else this.#pick(tokens, true);
      });
    }
    for (const { node, tokens } of sources) {
      if (node.hasAttribute("data-moves")) continue;
      const isPicked = picked?.every((token) => tokens.includes(token));
      this.#light(node, tokens, isPicked ? "picked" : picked ? "spare" : "lit");
      onClick(node, () => this.#pick(isPicked ? null : tokens));
    }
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
      event.target.dispatchEvent(new MouseEvent("click", { bubbles: true }));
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
