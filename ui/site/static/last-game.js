/** The engine's last answers about a game. With them the next visit shows it, and takes a move, while the engine starts. */

/** @import {Game} from "../../web/static/lib/types.js" */
/** @import {Files} from "./storage.js" */

/**
 * `stamp` is that of the game's file. Any later write, from any tab, makes the answers void.
 * @typedef {{version: string, stamp: string, game: Game, catalogue: unknown}} Kept
 */

const SHOWS_THE_GAME = /^games\/(\w+)\/(catalogue|open|move|bot|undo|redo|edit|amend|misfit)$/;

export class LastGame {
  /** @type {{id: string, game?: Game, catalogue?: unknown}} */
  #heard = { id: "" };

  /** @param {Files} files @param {string} version Of the site. */
  constructor(files, version) {
    this.files = files;
    this.version = version;
    this.key = `${files.name} last game`;
  }

  /** What the engine would answer, if that is known. @param {string} path */
  async answer(path) {
    const kept = await this.#kept();
    if (!kept) return undefined;
    this.#heard = { id: kept.game.id, catalogue: kept.catalogue };
    return {
      [`games/${kept.game.id}/open`]: kept.game,
      [`games/${kept.game.id}/catalogue`]: kept.catalogue,
    }[path];
  }

  /** Its line of the start page's list, or none. */
  async listing() {
    const kept = await this.#kept();
    if (!kept) return [];
    const { id, mode, game, title, names, log, frame, origin } = kept.game;
    const turns = log.filter((turn) => turn.seat !== null).length;
    const { changed } = kept;
    return [{ id, changed, mode, game, title, turns, over: frame.over, names, variation: Boolean(origin) }];
  }

  /** @param {string} path @param {string | undefined} method @param {Response} response Is left unread. */
  async hear(path, method, response) {
    if (method === "DELETE") return localStorage.removeItem(this.key);
    const [, id, action] = path.match(SHOWS_THE_GAME) ?? [];
    if (!id || !response.ok) return;
    const answer = JSON.parse((await response.clone().text()).trim().split("\n").at(-1) || "{}");
    if (this.#heard.id !== id) this.#heard = { id };
    if (action === "catalogue") this.#heard.catalogue = answer;
    else this.#heard.game = answer.id === id ? answer : undefined;
    const { game, catalogue } = this.#heard;
    const stamp = (await this.files.stored(`${id}.json`))?.stamp;
    // Where people share the screen, whoever opens the page must not find the last one's cards.
    if (!game || !catalogue || !stamp || game.changesHands) return localStorage.removeItem(this.key);
    localStorage.setItem(this.key, JSON.stringify({ version: this.version, stamp, game, catalogue }));
  }

  async #kept() {
    try {
      /** @type {Kept | null} */
      const kept = JSON.parse(localStorage.getItem(this.key) ?? "null");
      if (kept?.version !== this.version) return null;
      const file = await this.files.stored(`${kept.game.id}.json`);
      return file?.stamp === kept.stamp ? { ...kept, changed: file.modified / 1000 } : null;
    } catch {
      return null; // the browser forbids storage
    }
  }
}
