/** Who is being coached. A person is a name, as it is typed for a seat. */

import { dialog, remember, setting } from "../lib/chrome.js";
import { html, select } from "../lib/dom.js";

export const YOU = "You"; // as in coach/journal.py

/** Empty until someone is chosen. */
export function currentPerson() {
  return setting("person", "");
}

/** The name for their seat, where "You" is no name. */
export function seatNameOfPerson() {
  return currentPerson() === YOU ? "" : currentPerson();
}

/** @param {string} person @param {string[]} people @param {() => unknown} onChange */
export function personChooser(person, people, onChange) {
  const known = people.some((name) => name.toLowerCase() === person.toLowerCase());
  const names = known ? people : [person, ...people];
  const shown = names.find((name) => name.toLowerCase() === person.toLowerCase()) ?? person;
  /** @param {string} name */
  function choose(name) {
    if (name) {
      remember("person", name);
      return onChange();
    }
    chooser.value = shown;
    return askForName(choose);
  }
  /** @type {[string, string][]} */
  const options = names.map((name) => [name, name]);
  const chooser = select([...options, ["", "Someone else…"]], shown, choose, { "data-key": "person" });
  return html("label", { class: "person" }, "Who is playing?", chooser);
}

/** @param {(name: string) => unknown} choose */
function askForName(choose) {
  const field = html("input", { type: "text", maxlength: 40, required: true, autofocus: true });
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    if (!field.value.trim()) return;
    sheet.close();
    choose(field.value.trim());
  }
  const sheet = dialog(
    "Someone else",
    html(
      "form",
      { class: "link", onsubmit },
      html("label", {}, html("b", {}, "Name"), field),
      html("button", { class: "primary" }, "That is me"),
    ),
    html("p", { class: "aside" }, "Each name has its own rating, progress and exercises."),
  );
}
