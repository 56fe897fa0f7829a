/** What a screen reader makes of a board. */

import { html, svg } from "./dom.js";

/** A button is one thing, and whatever holds a button is a group. @param {Element} board */
export function settleRoles(board) {
  for (const holder of board.querySelectorAll("[role]:has(.clickable)")) holder.setAttribute("role", "group");
  for (const part of board.querySelectorAll("[role=button] [role]"))
    for (const name of ["tabindex", "role", "aria-label"]) part.removeAttribute(name);
  for (const node of board.querySelectorAll(":is([role=button], button)[aria-label]"))
    if (node.textContent?.trim()) nameByContent(node);
}

/**
 * The letters on a card are part of a picture, and no label that a user of speech input could call out. So
 * the button is named by that picture's description.
 * @param {Element} node
 */
function nameByContent(node) {
  const words = node.getAttribute("aria-label");
  node.removeAttribute("aria-label");
  if (node instanceof SVGElement) {
    const art = [...node.children].filter((child) => !child.matches(".ring"));
    return node.prepend(svg("g", { role: "img", "aria-label": words }, art));
  }
  for (const art of node.querySelectorAll("svg")) art.ariaHidden = "true";
  const parts = [node, ...node.querySelectorAll(":not(svg, svg *)")].flatMap((part) => [...part.childNodes]);
  if (parts.some((part) => part instanceof Text && /\p{L}/u.test(part.data))) node.ariaDescription = words;
  else node.append(html("span", { class: "spoken" }, words));
}
