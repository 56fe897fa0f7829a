/** The editor's form for a game whose board asks no questions, made from the position's type. */

import { capitalized } from "../lib/basics.js";
import { button, html, select } from "../lib/dom.js";

/** @import {Field} from "../lib/types.js" */
/** @import {Child} from "../lib/dom.js" */
/** @import {Draft} from "./draft.js" */

/** @param {string[]} path */
function fieldName(path) {
  return capitalized(
    path
      .map((part) =>
        /^\d+$/.test(part)
          ? `no. ${Number(part) + 1}`
          : part
              .replaceAll("-", " ")
              .replace(/^p(?=\d$)/, "player ")
              .replace(/^row(?=\d)/, "row "),
      )
      .join(", "),
  );
}

/** The fields of a table. @param {Field} table @param {string[]} path @param {Draft} draft @returns {Child} */
export function fields(table, path, draft) {
  return Object.entries(table.fields ?? {}).map(([key, field]) => {
    const inner = [...path, key];
    if (field.kind !== "table") return labelled(field, inner, draft, fieldName([key]));
    if (!draft.get(inner) && !draft.implied(inner)) return null;
    const mayGo = !field.required && field.default === null && !/^p\d$/.test(key);
    return html(
      "details",
      { "data-group": inner.join(".") },
      html("summary", {}, fieldName([key]), " ", html("small", {}, field.description)),
      fields(field, inner, draft),
      mayGo && button("Leave all this out", () => draft.set(inner, null)),
    );
  });
}

/** @param {Field} field @param {string[]} path @param {Draft} draft @param {string} name */
function labelled(field, path, draft, name) {
  return html(
    "label",
    { class: "field" },
    html("b", {}, name),
    control(field, path, draft),
    html("small", {}, field.description),
  );
}

/** @param {Field} field @param {string[]} path @param {Draft} draft */
function control(field, path, draft) {
  const value = draft.get(path);
  const named = { name: path.join("."), "data-key": path.join(".") };
  if (field.kind === "flag" || field.kind === "choice") {
    /** @type {any[]} */
    const values = [
      ...(field.required || field.default !== null ? [] : [null]),
      ...(field.values ?? [true, false]),
    ];
    const words = values.map((each) =>
      each === null ? "as the rest implies" : each === true ? "yes" : each === false ? "no" : `${each}`,
    );
    return select(
      [...words.entries()],
      values.indexOf(value ?? field.default),
      (place) => draft.set(path, values[Number(place)]),
      named,
    );
  }
  return html("input", {
    type: field.kind === "number" ? "number" : "text",
    value: written(value),
    placeholder: value === null ? written(draft.implied(path)) : null,
    autocapitalize: "off",
    spellcheck: "false",
    oninput: (event) => draft.set(path, read(event.target.value, field)),
    ...named,
  });
}

/** @param {any} value @returns {string} */
function written(value) {
  if (Array.isArray(value)) return value.join(", ");
  if (value && typeof value === "object")
    return written(Object.entries(value).map((pair) => pair.join(" = ")));
  return `${value ?? ""}`;
}

/** Text that makes no sense stays text, so that the server can say what is wrong. @param {string} text @param {Field} field @returns {any} */
function read(text, field) {
  const trimmed = text.trim();
  const items = trimmed
    .split(",")
    .map((item) => item.trim())
    .filter(Boolean);
  if (!trimmed && !field.required) return null;
  const item = field.item && { ...field.item, required: true };
  if (field.kind === "list" && item) return items.map((each) => read(each, item));
  if (field.kind === "dict" && item) {
    const pairs = items.map((each) => each.split(/\s*[=:]\s*/));
    return Object.fromEntries(pairs.map(([key, value = ""]) => [key, read(value, item)]));
  }
  return field.kind === "number" && /^-?\d{0,9}$/.test(trimmed) ? Number(trimmed) : trimmed;
}
