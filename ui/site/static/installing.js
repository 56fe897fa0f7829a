/** Puts the site on the device, through the service worker, and hears of new versions. */

import { offerReload, showProgress, whileShowing } from "./status.js";

const CLAIM_MS = 5000;

/**
 * Says whether a service worker serves this page. Browsers have none on plain http, or where the user forbids
 * storage.
 * @param {string} version
 */
export async function install(version) {
  const workers = navigator.serviceWorker;
  if (!workers) return false;
  workers.onmessage = ({ data }) => {
    if (data.kind === "progress") showProgress(data.share);
    if (data.kind === "version" && data.version !== version)
      offerReload("version", "A new version of Kibitz is ready. Your game goes on in it.");
  };
  if (!workers.controller) await whileShowing("Fetching the engine", register(workers)).catch(() => {});
  workers.controller?.postMessage({ kind: "hello", version });
  // An installed app may stay open for weeks.
  document.addEventListener("visibilitychange", async () => {
    if (!document.hidden) (await workers.getRegistration())?.update().catch(() => {});
  });
  return Boolean(workers.controller);
}

/** @param {ServiceWorkerContainer} workers */
async function register(workers) {
  const { active, waiting, installing } = await workers.register("service-worker.js");
  await new Promise((done) => {
    workers.addEventListener("controllerchange", done);
    if (workers.controller) done(null);
    if (active) {
      // A forced reload goes around the service worker.
      active.postMessage({ kind: "hello" });
      setTimeout(done, CLAIM_MS);
      return;
    }
    const coming = waiting ?? installing;
    if (!coming || coming.state === "redundant") done(null);
    coming?.addEventListener("statechange", () => coming.state === "redundant" && done(null));
  });
}

/** Fetches files that the service worker then keeps. Says whether all arrived. @param {string[]} addresses */
export async function keep(addresses) {
  for (const address of await notKept(addresses)) {
    const fetching = fetch(address).then(async (response) => response.ok && (await response.blob()));
    if (!(await whileShowing("Fetching the bot", fetching).catch(() => false))) return false;
  }
  return true;
}

/** @param {string[]} addresses */
export async function notKept(addresses) {
  const isKept = (/** @type {string} */ address) =>
    globalThis.caches?.match(address, { ignoreVary: true }).catch(() => false);
  const kept = await Promise.all(addresses.map(isKept));
  return addresses.filter((_, at) => !kept[at]);
}
