/** Makes elements. A string is always text, and never markup. */

/** @typedef {Node | string | number | null | undefined | false | Children} Child */
/** @typedef {Child[]} Children */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} [attributes] `onclick` and the like are listeners. False, null and undefined are left out.
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return dress(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return dress(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Replaces an element's children. If one with a `data-key` had the focus, its successor gets it.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  const key = parent.contains(document.activeElement) && document.activeElement?.getAttribute("data-key");
  parent.replaceChildren(...nodes(children));
  if (key) focus(parent.querySelector(`[data-key="${CSS.escape(key)}"]`));
}

/** @param {Element | null | undefined} node */
export function focus(node) {
  if (node instanceof HTMLElement || node instanceof SVGElement) node.focus({ preventScroll: true });
}

/**
 * @param {Child} label
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {Attributes} [attributes]
 */
export function button(label, onclick, attributes = {}) {
  const key = typeof label === "string" ? label : null;
  return html("button", { type: "button", "data-key": key, onclick, ...attributes }, label);
}

/**
 * @param {[value: string | number, text: string][]} options
 * @param {string | number} value
 * @param {(value: string) => unknown} onchange
 * @param {Attributes} [attributes]
 */
export function select(options, value, onchange, attributes = {}) {
  return html(
    "select",
    { onchange: (event) => onchange(event.target.value), ...attributes },
    options.map(([each, text]) => html("option", { value: each, selected: `${each}` === `${value}` }, text)),
  );
}

/** A button that asks for a file. @param {string} label @param {(file: File) => unknown} take */
export function filePicker(label, take) {
  function picked() {
    const [file] = input.files ?? [];
    input.value = "";
    if (file) take(file);
  }
  const input = html("input", { type: "file", hidden: true, onchange: picked, "aria-label": label });
  return [button(label, () => input.click()), input];
}

/**
 * An action that leaves the page, and so runs once however often it is tapped, unless it fails.
 * @param {() => Promise<unknown>} action @param {(error: any) => unknown} onFailure
 */
export function once(action, onFailure) {
  let isRunning = false;
  return () => {
    if (isRunning) return;
    isRunning = true;
    action().catch((error) => {
      isRunning = false;
      onFailure(error);
    });
  };
}

/** An element of index.html. @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Loads a style sheet: `await useStyles(new URL("GAME/board.css", import.meta.url))`.
 * @param {URL} address
 */
export function useStyles(address) {
  return new Promise((done) => {
    document.head.append(
      html("link", { rel: "stylesheet", href: address.href, onload: done, onerror: done }),
    );
  });
}

/**
 * @template {HTMLElement | SVGElement} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function dress(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value === false || value === null || value === undefined) continue;
    // The content security policy forbids the attribute, and allows the property.
    else if (name === "style") element.style.cssText = `${value}`;
    else element.setAttribute(name, value === true ? "" : `${value}`);
  }
  element.append(...nodes(children));
  return element;
}

/** @param {Child[]} children @returns {(Node | string)[]} */
function nodes(children) {
  return children.flatMap((child) => {
    if (Array.isArray(child)) return nodes(child);
    if (child === null || child === undefined || child === false) return [];
    return [child instanceof Node ? child : `${child}`];
  });
}
