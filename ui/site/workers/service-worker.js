/**
 * Keeps the site on the device, and holds the mail of engines that are busy searching.
 *
 * An address below files/ holds a digest of its content, so a page of any version gets its own files. Pages of
 * earlier versions may still be open, so the messages and the mailbox's address must keep their meaning.
 */

/** @typedef {{address: string, bytes: number, sha256: string, isOnDemand: boolean}} SiteFile */

/**
 * The build writes this in. `pages` are the few files with a lasting address, as [type, text].
 * @type {{version: string, pages: Record<string, [string, string]>, files: SiteFile[]}}
 */
const BUILD = JSON.parse("{}");

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const SCOPE = worker.registration.scope;
const FILES = new Map(BUILD.files.map((file) => [file.address, file]));
const REPORT_MS = 100;

/** @type {Map<string, string[]>} */
const mailboxes = new Map();
const openCache = () => caches.open(`kibitz ${SCOPE}`);

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));

worker.addEventListener("message", (event) => {
  const { kind, tab, text, version } = event.data;
  if (kind === "mail") mailboxes.set(tab, [...(mailboxes.get(tab) ?? []), text]);
  if (kind === "hello")
    event.waitUntil(takeOver().then(() => (version === BUILD.version ? tidy() : undefined)));
});

worker.addEventListener("fetch", (event) => {
  if (!event.request.url.startsWith(SCOPE)) return;
  const [address] = event.request.url.slice(SCOPE.length).split(/[?#]/);
  if (Object.hasOwn(BUILD.pages, address)) {
    const [type, text] = BUILD.pages[address];
    event.respondWith(new Response(text, { headers: { "content-type": type } }));
  } else if (address.startsWith("mailbox/")) {
    const tab = address.slice("mailbox/".length);
    event.respondWith(new Response(JSON.stringify(mailboxes.get(tab) ?? [])));
    mailboxes.delete(tab);
  } else if (address.startsWith("files/")) event.respondWith(serve(address));
});

/** A version takes over only when all of it is here, with its own of each net that the device has. */
async function install() {
  const kept = new Set(await keptAddresses());
  const names = new Set([...kept].map(nameOf));
  const wanted = BUILD.files.filter((file) => !file.isOnDemand || names.has(nameOf(file.address)));
  const missing = wanted.filter((file) => !kept.has(file.address));
  const count = progressOf(missing);
  const cache = await openCache();
  await Promise.all(missing.map(async (file) => cache.put(file.address, await download(file, count))));
  await worker.skipWaiting();
}

async function takeOver() {
  await worker.clients.claim();
  await tellPages({ kind: "version", version: BUILD.version });
}

/** Deletes the files of other versions, if the one page that is open is of this one. */
async function tidy() {
  const [cache, kept] = await Promise.all([openCache(), keptAddresses()]);
  const { installing, waiting } = worker.registration;
  if ((await pages()).length > 1 || installing || waiting) return;
  await Promise.all(kept.filter((address) => !FILES.has(address)).map((address) => cache.delete(address)));
}

/** @param {string} address */
async function serve(address) {
  const cache = await openCache();
  const kept = await cache.match(address, { ignoreVary: true });
  const file = FILES.get(address);
  if (kept || !file) return kept ?? fetch(address);
  const response = await download(file, progressOf([file]));
  await cache.put(address, response.clone()).catch(() => {}); // on a full device it serves this visit
  return response;
}

/** @param {SiteFile} file @param {(bytes: number) => void} count */
async function download({ address, bytes, sha256 }, count) {
  const response = await fetch(address);
  const reader = response.clone().body?.getReader();
  const content = new Uint8Array(bytes);
  for (let at = 0, part = await reader?.read(); part?.value; part = await reader?.read()) {
    content.set(part.value, at);
    at += part.value.length;
    count(part.value.length);
  }
  // A hotel's login page, or a host's page for a missing file, must not be kept in its place.
  const digest = btoa(String.fromCharCode(...new Uint8Array(await crypto.subtle.digest("SHA-256", content))));
  if (digest !== sha256) throw new Error(`${address} did not arrive as it was built`);
  return response;
}

/** Gives a function that counts what has arrived of these files. @param {SiteFile[]} files */
function progressOf(files) {
  const total = files.reduce((sum, file) => sum + file.bytes, 0);
  let [arrived, reported] = [0, 0];
  return (/** @type {number} */ bytes) => {
    arrived += bytes;
    if (Date.now() - reported < REPORT_MS) return;
    reported = Date.now();
    tellPages({ kind: "progress", share: arrived / total });
  };
}

async function keptAddresses() {
  return (await (await openCache()).keys()).map((request) => request.url.slice(SCOPE.length));
}

/** @param {string} address */
function nameOf(address) {
  return address.split("/").slice(2).join("/");
}

async function pages() {
  const all = await worker.clients.matchAll({ includeUncontrolled: true, type: "window" });
  return all.filter((page) => page.url.startsWith(SCOPE));
}

/** @param {object} message */
async function tellPages(message) {
  for (const page of await pages()) page.postMessage(message);
}
