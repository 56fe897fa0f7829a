/** What the start page says about this device: how safe its storage is, and what works offline. */

import { notify } from "../../web/static/lib/chrome.js";
import { button, byId, fill, html } from "../../web/static/lib/dom.js";
import { keep, notKept } from "./installing.js";

/** @import {Build} from "./messages.js" */

export class Device {
  #element = html("div", { class: "device" });
  #isInstalled = false;
  #hasAsked = false;
  /** Chromium's offer to put the site on the home screen. @type {any} */
  #offer = null;

  /** @param {Build} build */
  constructor(build) {
    this.build = build;
    addEventListener("beforeinstallprompt", (event) => {
      event.preventDefault();
      this.#offer = event;
      this.draw();
    });
  }

  /** @param {boolean} isInstalled Whether a service worker keeps the site. */
  show(isInstalled) {
    this.#isInstalled = isInstalled;
    byId("data").append(this.#element);
    return this.draw();
  }

  /** Asked when there first is something to keep, since Firefox asks the user in turn. */
  async askToPersist() {
    if (this.#hasAsked) return;
    this.#hasAsked = true;
    await navigator.storage?.persist?.().catch(() => {});
    await this.draw();
  }

  async draw() {
    const [isPersistent, missing] = await Promise.all([
      navigator.storage?.persisted?.().catch(() => false),
      notKept(Object.keys(this.build.onDemand)),
    ]);
    const storage = isPersistent
      ? "Your games are stored in this browser, which has promised to keep them."
      : this.#hasAsked
        ? "This browser has refused to promise that it keeps your games: it may delete them when space is short, or after a week without a visit. Put Kibitz on your home screen, and export now and then."
        : "Your games are stored in this browser alone, and nothing is sent anywhere.";
    fill(
      this.#element,
      html("p", { "data-persistent": `${Boolean(isPersistent)}` }, storage),
      this.#offline(missing),
      this.#offer &&
        html(
          "p",
          {},
          button("Put Kibitz on the home screen", () => this.#putOnHomeScreen()),
        ),
      html("p", {}, html("a", { href: this.build.licences }, "Licences")),
    );
  }

  /** @param {string[]} missing */
  #offline(missing) {
    if (!this.#isInstalled)
      return html(
        "p",
        { class: "problem" },
        "Kibitz cannot be kept on this device: that needs an https address, free space, and a browser that lets sites store data. It works only online, and its searches are shorter, since they cannot be stopped.",
      );
    if (missing.length === 0) return html("p", {}, "All games work offline.");
    const megabytes = Math.ceil(
      missing.reduce((sum, address) => sum + this.build.onDemand[address], 0) / 1e6,
    );
    const fetchAll = async () => {
      if (!(await keep(missing))) notify("the bots cannot be fetched: go online, and try again");
      await this.draw();
    };
    return html(
      "p",
      {},
      "A game works offline once you have opened it with the same number of players. ",
      button(`Fetch all games (${megabytes} MB)`, fetchAll),
    );
  }

  #putOnHomeScreen() {
    this.#offer.prompt();
    this.#offer = null;
    return this.draw();
  }
}
