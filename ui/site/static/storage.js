/** The data folder in IndexedDB, which all tabs share. */

/** @import {Change, StoredFile} from "./messages.js" */
/** @typedef {StoredFile & {revision: number}} Row `revision` rises with every write to any file. */

const FORMAT = 1;

export class Files {
  /** @type {Promise<IDBDatabase> | null} */
  #database = null;
  #seen = 0;
  /** What could not be written yet. @type {Map<string, Change>} */
  #unsaved = new Map();

  /**
   * @param {string} name @param {string} tab
   * @param {(error: unknown) => void} report Told of every write: why it failed, or null.
   */
  constructor(name, tab, report) {
    this.name = name;
    this.tab = tab;
    this.report = report;
  }

  /** What other tabs have written since the last call. The first gives everything. */
  async news() {
    const later = IDBKeyRange.lowerBound(this.#seen, true);
    /** @type {Row[]} */
    const rows = await this.#transact("readonly", (files) =>
      result(files.index("revision").getAll(later)),
    ).catch((error) => {
      this.report(error);
      return [];
    });
    this.#seen = rows.at(-1)?.revision ?? this.#seen;
    return rows.filter((row) => !row.stamp.startsWith(`${this.tab}.`));
  }

  /** Nothing while a later write to the file has not been stored. @param {string} path @returns {Promise<Row | undefined>} */
  async stored(path) {
    if (this.#unsaved.has(path)) return undefined;
    return this.#transact("readonly", (files) => result(files.get(path)));
  }

  holdsAny() {
    return this.#transact("readonly", (files) => result(files.count())).then(Boolean, () => false);
  }

  /**
   * Writes the changes, and what is left from failed writes. If another tab has changed one of the files
   * first, its content stays and the answer is false.
   * @param {Change[]} changes
   */
  async save(changes) {
    for (const change of changes) {
      const earlier = this.#unsaved.get(change.path);
      this.#unsaved.set(
        change.path,
        earlier && earlier.stamp === change.base ? { ...change, base: earlier.base } : change,
      );
    }
    if (this.#unsaved.size === 0) return true;
    try {
      const isFirst = await this.#transact("readwrite", (files) => write(files, [...this.#unsaved.values()]));
      this.#unsaved.clear();
      this.report(null);
      return isFirst;
    } catch (error) {
      this.report(error);
      return true;
    }
  }

  /**
   * @template T
   * @param {IDBTransactionMode} mode @param {(files: IDBObjectStore) => Promise<T>} work
   */
  async #transact(mode, work) {
    try {
      this.#database ??= this.#open();
      const transaction = (await this.#database).transaction("files", mode, { durability: "strict" });
      const end = new Promise((done, fail) => {
        transaction.oncomplete = done;
        transaction.onabort = () => fail(transaction.error);
      });
      return (await Promise.all([work(transaction.objectStore("files")), end]))[0];
    } catch (error) {
      // A phone may cut the connection while the page sleeps.
      this.#database?.then((database) => database.close()).catch(() => {});
      this.#database = null;
      throw error;
    }
  }

  async #open() {
    const opening = indexedDB.open(this.name, FORMAT);
    opening.onupgradeneeded = () =>
      opening.result.createObjectStore("files", { keyPath: "path" }).createIndex("revision", "revision");
    const database = await result(opening);
    database.onversionchange = () => database.close();
    return database;
  }
}

/** @param {IDBObjectStore} files @param {Change[]} changes */
async function write(files, changes) {
  const last = await result(files.index("revision").openKeyCursor(null, "prev"));
  /** @type {(Row | undefined)[]} */
  const stored = await Promise.all(changes.map(({ path }) => result(files.get(path))));
  const fitting = changes.filter(({ base }, at) => !stored[at] || stored[at].stamp === base);
  let revision = Number(last?.key ?? 0);
  for (const { path, content, modified, stamp } of fitting)
    files.put({ path, content, modified, stamp, revision: ++revision });
  return fitting.length === changes.length;
}

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
function result(request) {
  return new Promise((done, fail) => {
    request.onsuccess = () => done(request.result);
    request.onerror = () => fail(request.error);
  });
}
