/** Runs before main.js, and puts the engine in the place of the server. */

import { useTransport } from "../../web/static/lib/api.js";
import { byId } from "../../web/static/lib/dom.js";
import { exportButton } from "../../web/static/panels/data.js";
import { Device } from "./device.js";
import { Engine } from "./engine.js";
import { install, keep } from "./installing.js";
import { LastGame } from "./last-game.js";
import { banner, offerReload, whileShowing } from "./status.js";
import { Files } from "./storage.js";

/** Without a mailbox, a request waits until the running search is over. */
const BRIEF = { bounds: { hint_seconds: 1.5, review_seconds: 8 } };

/** @type {import("./messages.js").Build} */
const build = JSON.parse(byId("build").textContent ?? "", (_, value) =>
  typeof value === "string" && value.startsWith("files/") ? new URL(value, location.href).href : value,
);
const home = new URL(".", location.href);
const tab = crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
const device = new Device(build);
const files = new Files(`kibitz ${home.pathname}`, tab, reportSaving);
const engine = new Engine(tab, files, {
  prefetch: (address) => keep([address]).then(() => device.draw()),
  fail: (message) => offerReload("engine", `${message}.`),
});
const lastGame = new LastGame(files, build.version);
let isReady = false;
let hasShownEarlyLobby = false;

useTransport(async (path, options) => {
  const early = isReady ? undefined : await earlyAnswer(path);
  if (early) return new Response(JSON.stringify(early));
  const response = await engine.carry(path, options);
  lastGame.hear(path, options.method, response).catch(() => {}); // without it a visit only starts later
  return response;
});
start();

/** What is known before the engine runs. @param {string} path */
async function earlyAnswer(path) {
  if (location.hash.length > "#/".length || !Object.hasOwn(build.start, path)) return lastGame.answer(path);
  hasShownEarlyLobby = true;
  return path === "lobby" ? { ...build.start.lobby, games: await lastGame.listing() } : build.start[path];
}

async function start() {
  const isInstalled = await install(build.version);
  const mailbox = isInstalled ? `${home}mailbox/${tab}` : "";
  engine.start({ kind: "start", tab, build, mailbox, settings: isInstalled ? {} : BRIEF });
  device.show(isInstalled);
  isReady = await whileShowing("Starting the engine", engine.ready);
  if (!isReady) return;
  if (await files.holdsAny()) {
    device.askToPersist();
    if (hasShownEarlyLobby) dispatchEvent(new Event("lobbychange"));
  }
  document.documentElement.dataset.engine = "ready";
}

/** @param {unknown} error */
function reportSaving(error) {
  if (error === null) {
    device.askToPersist();
    return banner("storage", "");
  }
  const cause =
    error instanceof DOMException && error.name === "QuotaExceededError"
      ? "this browser's storage is full. Free some space or delete old games, and it is saved with your next move"
      : `this browser does not let Kibitz store anything (${error instanceof Error ? error.name : error})`;
  banner(
    "storage",
    `Not saved: ${cause}. You can play on, and export before you close the page.`,
    exportButton(),
  );
}
