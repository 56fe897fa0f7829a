/** The worker in which Python runs. It carries messages between the page and table.py. */

import { Folder } from "./folder.js";

/** @import {Answer, Message, Start} from "../static/messages.js" */

const [DATA, MODULES] = ["/data", "/modules"];

/** Messages that cannot be taken yet: the engine is starting, or an earlier one is still on its way. @type {Map<number, Message>} */
const early = new Map();
let due = 0;
/** @type {{python: any, table: any, folder: Folder} | undefined} */
let engine;

/** @param {Answer} answer */
const tell = (answer) => postMessage(answer);

/** @param {MessageEvent<Start | Message>} event */
self.onmessage = async ({ data }) => {
  try {
    if (data.kind === "start") await start(data);
    else accept(data);
    deliver();
    engine?.table.work();
  } catch (error) {
    console.error(error);
    tell({ kind: "failed", cause: `${error}`.trim().split("\n").at(-1) ?? "" });
  }
};

/** A message may come twice: through the mailbox, and directly once the search is over. @param {Message} message */
function accept(message) {
  if (message.number >= due) early.set(message.number, message);
}

function deliver() {
  for (let message = early.get(due); engine && message; message = early.get(due)) {
    const { python, table, folder } = engine;
    early.delete(due++);
    if (message.kind === "drop") {
      table.drop(message.request);
      continue;
    }
    for (const file of message.news) table.changed(folder.put(file));
    const view = python.toPy(new Uint8Array(message.body));
    const body = view.tobytes();
    table.request(message.number, message.method, message.path, body);
    for (const proxy of [view, body]) proxy.destroy();
  }
}

/** @param {Start} start */
async function start({ tab, build, mailbox, settings }) {
  const where = { indexURL: new URL(".", build.pyodide).href, stdLibURL: build.library };
  const [modules, python] = await Promise.all([
    gunzipped(build.modules),
    import(build.pyodide).then(({ loadPyodide }) => loadPyodide(where)),
  ]);
  python.pyimport("sys").path.append(MODULES);
  python.pyimport("gc").disable(); // until all is imported
  unpack(python.FS, modules);
  const folder = new Folder(python.FS, DATA, tab);
  const absent = new Map(
    Object.entries(build.absent).map(([path, address]) => [`${MODULES}/${path}`, address]),
  );
  const host = {
    /** @param {number} number @param {number} status @param {string} type @param {string} filename */
    begin: (number, status, type, filename) => tell({ kind: "begin", number, status, type, filename }),
    /** @param {number} number @param {any} content Python's bytes. @param {boolean} isLast */
    send: (number, content, isLast) =>
      tell({ kind: "content", number, content: content.toJs(), isLast, changes: folder.changes() }),
    poll() {
      const started = performance.now();
      const mail = mailbox && fetchNow(mailbox, "json");
      const seconds = (performance.now() - started) / 1000;
      for (const text of mail || []) accept(JSON.parse(text));
      deliver();
      return seconds;
    },
    /** @param {string} path */
    prefetch: (path) => tell({ kind: "prefetch", address: absent.get(path) ?? "" }),
    /** @param {string} path */
    fetch(path) {
      const content = fetchNow(absent.get(path) ?? "", "arraybuffer");
      if (content) python.FS.writeFile(path, new Uint8Array(content), { canOwn: true });
      return Boolean(content);
    },
  };
  const paths = [...absent.keys()];
  const table = python.pyimport("kibitz.ui.site.table").start(host, DATA, paths, JSON.stringify(settings));
  engine = { python, table, folder };
  Object.assign(self, { python, table }); // for the browser's console
  tell({ kind: "ready" });
}

/** @param {string} address */
async function gunzipped(address) {
  const { ok, body } = await fetch(address);
  if (!ok) throw new Error("its files cannot be fetched");
  return new Uint8Array(await new Response(body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
}

/** @param {any} system Emscripten's FS. @param {Uint8Array} bundle As `_joined` in builder/bundles.py writes it. */
function unpack(system, bundle) {
  let at = bundle.indexOf("\n".charCodeAt(0)) + 1;
  const folders = new Set();
  for (const [name, size] of JSON.parse(new TextDecoder().decode(bundle.subarray(0, at)))) {
    const path = `${MODULES}/${name}`;
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (!folders.has(folder)) system.mkdirTree(folder);
    folders.add(folder);
    system.writeFile(path, bundle.subarray(at, at + size), { canOwn: true });
    at += size;
  }
}

/**
 * Python cannot wait for a promise, so this blocks. Null if it fails.
 * @param {string} address @param {XMLHttpRequestResponseType} responseType
 */
function fetchNow(address, responseType) {
  const request = new XMLHttpRequest();
  request.open("GET", address, false);
  request.responseType = responseType;
  try {
    request.send();
  } catch {
    return null;
  }
  return request.status === 200 ? request.response : null;
}
