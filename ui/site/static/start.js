/** Runs before main.js, and puts the engine in the place of the server. */

import { useTransport } from "../../web/static/lib/api.js";
import { byId } from "../../web/static/lib/dom.js";
import { exportButton } from "../../web/static/panels/data.js";
import { Device } from "./device.js";
import { Engine } from "./engine.js";
import { install, keep } from "./installing.js";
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
let isReady = false;
let hasShownEmptyLobby = false;

useTransport(async (path, options) => {
  const isEarly = !isReady && location.hash.length <= "#/".length && Object.hasOwn(build.start, path);
  if (!isEarly) return engine.carry(path, options);
  hasShownEmptyLobby = true;
  return new Response(JSON.stringify(build.start[path]));
});
start();

async function start() {
  const isInstalled = await install(build.version);
  const mailbox = isInstalled ? `${home}mailbox/${tab}` : "";
  engine.start({ kind: "start", tab, build, mailbox, settings: isInstalled ? {} : BRIEF });
  device.show(isInstalled);
  isReady = await whileShowing("Starting the engine", engine.ready);
  if (!isReady) return;
  if (await files.holdsAny()) {
    device.askToPersist();
    if (hasShownEmptyLobby) dispatchEvent(new Event("lobbychange"));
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
