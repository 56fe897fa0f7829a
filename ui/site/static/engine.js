/** Carries the page's requests to the worker as `fetch` would to a server. What they change is stored before they are answered. */

/** @import {Answer, Message, Start, Unnumbered} from "./messages.js" */
/** @import {Files} from "./storage.js" */

/**
 * @typedef {object} Exchange
 * @property {(response: Response) => void} respond
 * @property {ResponseInit} [head]
 * @property {ReadableStreamDefaultController<Uint8Array>} [lines] Of a search.
 * @property {boolean} [isDropped]
 */

const OVERTAKEN = { error: "the game has moved on in another tab", status: 409 };

export class Engine {
  #worker = new URL("../workers/engine.js", import.meta.url);
  /** @type {Worker | undefined} */
  #running;
  /** @type {Map<number, Exchange>} */
  #open = new Map();
  /** The mail since the worker was last idle. @type {string[]} */
  #mailed = [];
  #sent = 0;
  #failure = "";
  /** Messages in both directions take turns, since each may wait for the storage. */
  #turns = Promise.resolve();
  /** @type {Promise<unknown>} */
  #prefetched = Promise.resolve();
  /** @type {(isReady: boolean) => void} */
  #settle = () => {};
  /** Whether it could start. @type {Promise<boolean>} */
  ready = new Promise((settle) => {
    this.#settle = settle;
  });

  /**
   * @param {string} tab @param {Files} files
   * @param {{prefetch: (address: string) => Promise<unknown>, fail: (message: string) => void}} page
   */
  constructor(tab, files, page) {
    this.tab = tab;
    this.files = files;
    this.page = page;
    navigator.serviceWorker?.addEventListener("controllerchange", () => {
      for (const text of this.#mailed) this.#mail(text);
    });
  }

  /** @param {Start} start */
  start(start) {
    this.#running = new Worker(this.#worker, { type: "module" });
    this.#running.onmessage = ({ data }) => this.#inTurn(() => this.#hear(data));
    this.#running.onerror = (event) => this.#fail(event.message || "its files cannot be fetched");
    this.#running.postMessage(start);
  }

  /** @param {string} path @param {RequestInit} options @returns {Promise<Response>} */
  async carry(path, { method = "GET", body, signal }) {
    const bytes = new Uint8Array(await new Response(body).arrayBuffer());
    await this.ready;
    if (method === "POST" && signal) await this.#prefetched;
    return new Promise((respond, refuse) => {
      /** @type {Exchange} */
      const exchange = { respond };
      this.#inTurn(async () => {
        if (this.#failure) return respond(json({ error: this.#failure, status: 500 }));
        if (signal?.aborted) return refuse(signal.reason);
        const number = this.#post({
          kind: "request",
          method,
          path,
          body: bytes,
          news: await this.files.news(),
        });
        this.#open.set(number, exchange);
        const drop = () => {
          if (!this.#open.has(number)) return;
          exchange.isDropped = true;
          exchange.lines?.error(signal?.reason);
          refuse(signal?.reason);
          this.#post({ kind: "drop", request: number });
        };
        if (signal?.aborted) drop();
        else signal?.addEventListener("abort", drop);
      });
    });
  }

  /** @param {() => unknown} step */
  #inTurn(step) {
    this.#turns = this.#turns.then(step).then(() => {}, reportError);
  }

  /** A worker that is searching hears no message, but it looks into its mailbox. @param {Unnumbered} unnumbered */
  #post(unnumbered) {
    /** @type {Message} */
    const message = { ...unnumbered, number: this.#sent++ };
    this.#running?.postMessage(message);
    if (this.#open.size === 0) this.#mailed = [];
    else {
      const text = JSON.stringify(message, (_, value) => (value instanceof Uint8Array ? [...value] : value));
      this.#mailed.push(text);
      this.#mail(text);
    }
    return message.number;
  }

  /** @param {string} text */
  #mail(text) {
    navigator.serviceWorker?.controller?.postMessage({ kind: "mail", tab: this.tab, text });
  }

  /** @param {Answer} answer */
  async #hear(answer) {
    if (answer.kind === "ready") return this.#settle(true);
    if (answer.kind === "failed") return this.#fail(answer.cause);
    if (answer.kind === "prefetch") {
      this.#prefetched = this.page.prefetch(answer.address);
      return;
    }
    const exchange = this.#open.get(answer.number);
    if (!exchange) return;
    if (answer.kind === "begin") return begin(exchange, answer);
    const isFirst = await this.files.save(answer.changes);
    if (answer.isLast) this.#open.delete(answer.number);
    if (exchange.isDropped) return;
    if (!exchange.lines)
      return exchange.respond(isFirst ? new Response(answer.content, exchange.head) : json(OVERTAKEN));
    exchange.lines.enqueue(isFirst ? answer.content : line(OVERTAKEN));
    if (answer.isLast) exchange.lines.close();
  }

  /** @param {string} cause */
  #fail(cause) {
    this.#failure = `the engine has stopped (${cause}). What was stored is safe: load the page again`;
    const refusal = { error: this.#failure, status: 500 };
    this.#running?.terminate();
    for (const { respond, lines, isDropped } of this.#open.values()) {
      if (!isDropped) lines?.enqueue(line(refusal));
      respond(json(refusal));
    }
    this.#open.clear();
    this.#settle(false);
    this.page.fail(this.#failure);
  }
}

/** @param {Exchange} exchange @param {{status: number, type: string, filename: string}} head */
function begin(exchange, { status, type, filename }) {
  const headers = new Headers({ "content-type": type });
  if (filename) headers.set("content-disposition", `attachment; filename="${filename}"`);
  exchange.head = { status, headers };
  if (type !== "application/x-ndjson") return;
  const lines = new ReadableStream({
    start(controller) {
      exchange.lines = controller;
    },
  });
  exchange.respond(new Response(lines, exchange.head));
}

/** @param {{error: string, status: number}} refusal */
function json(refusal) {
  return new Response(JSON.stringify(refusal), { status: refusal.status });
}

/** @param {object} data */
function line(data) {
  return new TextEncoder().encode(`${JSON.stringify(data)}\n`);
}
