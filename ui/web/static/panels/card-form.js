/** Draws the form for a card from its description. cext/card_form.py writes those. */

import { capitalized, range } from "../lib/basics.js";
import { button, html, select } from "../lib/dom.js";

/** @import {Child} from "../lib/dom.js" */
/**
 * @typedef {object} CardField
 * @property {"choice" | "letters" | "list" | "variant"} kind
 * @property {string} key
 * @property {string} label
 * @property {[value: string, text: string][]} options
 * @property {number} least
 * @property {number} most
 * @property {CardField} item Of a list.
 * @property {string} add The words of a list's button.
 * @property {Record<string, CardField[]>} fields Those that go with each name of a variant.
 * @property {[key: string, count: number]} [needs] It is shown when that list has so many entries.
 */

/** @param {CardField[]} fields @param {any} values They are changed in place. @param {() => unknown} changed @param {string} [path] @returns {Child} */
export function cardFields(fields, values, changed, path = "card") {
  return fields
    .filter(({ needs }) => !needs || values[needs[0]].length >= needs[1])
    .map((field) =>
      html(
        "div",
        { class: `card-field is-${field.kind}`, role: "group", "aria-label": field.label },
        html("b", {}, field.label),
        control(field, values, field.key, changed, `${path}.${field.key}`),
      ),
    );
}

/** @param {CardField} field @param {any} holder @param {string | number} key @param {() => unknown} changed @param {string} path @returns {Child} */
function control(field, holder, key, changed, path) {
  const value = holder[key];
  /** @param {unknown} next */
  const set = (next) => {
    holder[key] = next;
    changed();
  };
  const named = { "aria-label": field.label, "data-key": path };
  if (field.kind === "choice") return select(field.options, value, set, named);
  if (field.kind === "letters") return goods(field, value, set, path);
  if (field.kind === "variant")
    return [
      select(field.options, value.name, (name) => set(initial(field, name)), named),
      cardFields(field.fields[value.name], value, changed, path),
    ];
  const items = range(value.length).map((place) =>
    html(
      "div",
      { class: "item" },
      html("div", {}, control(field.item, value, place, changed, `${path}.${place}`)),
      value.length > field.least &&
        button("×", () => set(value.toSpliced(place, 1)), { class: "quiet", "aria-label": "Remove this" }),
    ),
  );
  const add = () => set([...value, initial(field.item)]);
  return html(
    "div",
    { class: "items" },
    items,
    value.length < field.most && button(field.add, add, { "data-key": path }),
  );
}

/** @param {CardField} field @param {string} value @param {(value: string) => unknown} set @param {string} path */
function goods({ options, most }, value, set, path) {
  const buttons = options.map(([letter, text]) => {
    const count = value.split(letter).length - 1;
    return button([count > 0 && html("b", {}, `${count} × `), capitalized(text)], () => set(value + letter), {
      disabled: value.length >= most,
      "data-key": `${path}.${letter}`,
    });
  });
  const clear = button("Clear", () => set(""), { class: "quiet", disabled: !value, "data-key": path });
  return html("div", { class: "goods", "data-repeats": true }, buttons, clear);
}

/** @param {CardField} field @param {string} [name] @returns {unknown} */
function initial(field, name = field.options?.[0][0]) {
  if (field.kind === "list") return range(field.least).map(() => initial(field.item));
  if (field.kind === "letters") return "";
  if (field.kind === "choice") return name;
  return { name, ...Object.fromEntries(field.fields[name].map((each) => [each.key, initial(each)])) };
}
