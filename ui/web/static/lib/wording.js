/** Lets the open game's board reword what the engine says, as it arrives from the server. */

const SPOKEN = new Set([
  "text",
  "best_text",
  "phrases",
  "steps",
  "prompt",
  "reason",
  "undoing",
  "redoing",
  "was",
]);

/** @type {((text: string) => string) | null} */
let reword = null;

/** @param {typeof reword} wording */
export function useWording(wording) {
  reword = wording;
}

/** Parses an answer of the server. @param {string} json */
export function heard(json) {
  const wording = reword;
  if (!wording) return JSON.parse(json);
  /** @param {unknown} value */
  const said = (value) => (typeof value === "string" ? wording(value) : value);
  return JSON.parse(json, (key, value) => {
    if (!SPOKEN.has(key)) return value;
    return Array.isArray(value) ? value.map(said) : said(value);
  });
}
