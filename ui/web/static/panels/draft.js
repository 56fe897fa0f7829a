/** A position while it is edited. */

export class Draft {
  /** Called after every change. */
  onChange = () => {};

  /** @param {any} fields @param {any} whole A position that supplies what the fields leave out. */
  constructor(fields, whole) {
    this.fields = fields;
    this.whole = whole;
  }

  /** The draft, with what it leaves out filled in. */
  get position() {
    return filledIn(this.fields, this.whole);
  }

  /** @param {string[]} path */
  get(path) {
    return valueAt(this.fields, path) ?? null;
  }

  /** @param {string[]} path */
  implied(path) {
    return valueAt(this.whole, path);
  }

  /** @param {string[]} path @param {any} value */
  set(path, value) {
    this.change((fields) => {
      let holder = fields;
      for (const [depth, part] of path.slice(0, -1).entries()) {
        holder[part] ??= structuredClone(this.implied(path.slice(0, depth + 1))) ?? {};
        holder = holder[part];
      }
      holder[path[path.length - 1]] = value ?? undefined; // which JSON leaves out
    });
  }

  /** @param {(fields: any) => unknown} change */
  change(change) {
    change(this.fields);
    this.onChange();
  }
}

/** @param {any} position @param {string[]} path */
export function valueAt(position, path) {
  return path.reduce((holder, part) => holder?.[part], position);
}

/** @param {any} draft @param {any} whole @returns {any} */
function filledIn(draft, whole) {
  if (draft === null || typeof draft !== "object" || Array.isArray(draft)) return draft ?? whole ?? null;
  return Object.fromEntries(
    Object.keys({ ...whole, ...draft }).map((key) => [key, filledIn(draft[key], whole?.[key])]),
  );
}
