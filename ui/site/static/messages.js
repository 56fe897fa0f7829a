/** What the page and its worker tell each other. This module has only types. */

/**
 * @typedef {object} Build What the build wrote into the page.
 * @property {string} version
 * @property {string} pyodide
 * @property {string} library Python's standard library.
 * @property {string} modules Kibitz, and the packages that it needs.
 * @property {Record<string, string>} absent The address of each file that Python fetches when it opens it.
 * @property {Record<string, number>} onDemand The bytes at each address that is not fetched unasked.
 * @property {string} licences
 * @property {Record<string, object>} start What a table that has nothing stored answers the start page.
 */

/**
 * @typedef {object} StoredFile
 * @property {string} path Below the data folder.
 * @property {ArrayLike<number> | null} content Null once it is deleted.
 * @property {number} modified In ms since 1970.
 * @property {string} stamp Names this write: the tab, a dot and a number.
 */

/** @typedef {StoredFile & {base?: string}} Change `base` is the stamp of the write that it replaces. */

/** @typedef {{kind: "start", tab: string, build: Build, mailbox: string, settings: object}} Start */

/**
 * `news` is what other tabs have stored since the last request.
 * @typedef {{kind: "request", method: string, path: string, body: ArrayLike<number>, news: StoredFile[]}
 *   | {kind: "drop", request: number}} Unnumbered
 */

/** @typedef {Unnumbered & {number: number}} Message */

/**
 * @typedef {{kind: "ready"}
 *   | {kind: "failed", cause: string}
 *   | {kind: "prefetch", address: string}
 *   | {kind: "begin", number: number, status: number, type: string, filename: string}
 *   | {kind: "content", number: number, content: Uint8Array<ArrayBuffer>, isLast: boolean, changes: Change[]}} Answer
 */

export {};
