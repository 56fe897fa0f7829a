/** Talks to the table. No other module makes a request. */

import { heard } from "./wording.js";

export class Refusal extends Error {
  /** @param {string} cause @param {number} status 0 if the server did not answer. */
  constructor(cause, status) {
    super(cause);
    this.status = status;
  }
}

const SILENCE = "The table does not answer. Start it again with “kibitz serve”: your games are saved.";

/** @type {(path: string, options: RequestInit) => Promise<Response>} */
export let carry = (path, options) => fetch(`api/${path}`, options);

/** The static site has no server, and carries requests itself. @param {typeof carry} transport */
export function useTransport(transport) {
  carry = transport;
}

/** @param {string} path @param {AbortSignal} [signal] */
export async function get(path, signal) {
  return heard(await (await send(path, { signal })).text());
}

/** @param {string} path @param {object} body JSON data, or a file. @param {AbortSignal} [signal] */
export async function post(path, body, signal) {
  return heard(await (await send(path, posting(body, signal))).text());
}

/** @param {string} path */
export async function remove(path) {
  await send(path, { method: "DELETE" });
}

/** Saves an answer as the file that the table names. @param {string} path */
export async function download(path) {
  const response = await send(path, {});
  const [, name = ""] = response.headers.get("content-disposition")?.match(/filename="(.*)"/) ?? [];
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * The lines of a search as they come. Aborting stops the search.
 * @param {string} path @param {object} body @param {AbortSignal} signal
 * @returns {AsyncGenerator<any>}
 */
export async function* search(path, body, signal) {
  const response = await send(path, posting(body, signal));
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  while (reader) {
    const { done, value } = await reader.read().catch(unanswered);
    if (done) return;
    const lines = (rest + value).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines) {
      const found = heard(line);
      signal.throwIfAborted();
      if (found.error) throw new Refusal(found.error, found.status);
      yield found;
    }
  }
}

/** @param {object} body @param {AbortSignal} [signal] @returns {RequestInit} */
function posting(body, signal) {
  return { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body), signal };
}

/** @param {string} path @param {RequestInit} options */
async function send(path, options) {
  const response = await carry(path, options).catch(unanswered);
  if (response.ok) return response;
  const { error } = await response
    .json()
    .catch(() => ({ error: `the table failed: ${response.statusText}` }));
  throw new Refusal(error, response.status);
}

/** @param {Error} error @returns {never} */
function unanswered(error) {
  throw error.name === "AbortError" ? error : new Refusal(SILENCE, 0);
}
