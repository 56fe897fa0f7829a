/** The data folder in Python's file system, which lives in memory. The page keeps its files. */

/** @import {Change, StoredFile} from "../static/messages.js" */

export class Folder {
  /** Each file as the page knows it. A deleted one has no `look`. @type {Map<string, {stamp: string, look?: string}>} */
  #known = new Map();
  #writes = 0;

  /** @param {any} system Emscripten's FS. @param {string} root @param {string} tab */
  constructor(system, root, tab) {
    this.system = system;
    this.root = root;
    this.tab = tab;
    system.mkdir(root);
  }

  /** Takes a file from the storage, and gives its whole path. @param {StoredFile} file */
  put({ path, content, modified, stamp }) {
    const { system } = this;
    const whole = `${this.root}/${path}`;
    if (system.analyzePath(whole).exists) system.unlink(whole);
    if (content) {
      system.mkdirTree(whole.slice(0, whole.lastIndexOf("/")));
      system.writeFile(whole, new Uint8Array(content), { canOwn: true });
      system.utime(whole, modified, modified);
    }
    this.#known.set(path, { stamp, look: content ? lookOf(system.lookupPath(whole).node) : undefined });
    return whole;
  }

  /** What Python has written or deleted since the last call. @returns {Change[]} */
  changes() {
    const nodes = new Map(this.#files(this.system.lookupPath(this.root).node, ""));
    return [...new Set([...nodes.keys(), ...this.#known.keys()])].flatMap((path) => {
      const [node, known] = [nodes.get(path), this.#known.get(path)];
      const look = node && lookOf(node);
      if (look === known?.look) return [];
      const stamp = `${this.tab}.${this.#writes++}`;
      this.#known.set(path, { stamp, look });
      const content = node ? this.system.readFile(`${this.root}/${path}`) : null;
      return [{ path, content, modified: node?.mtime ?? 0, stamp, base: known?.stamp }];
    });
  }

  /**
   * Walks the nodes themselves, since a `stat` of thousands of files after every answer would be felt.
   * @param {any} folder @param {string} prefix @returns {Generator<[string, any]>}
   */
  *#files(folder, prefix) {
    for (const [name, node] of Object.entries(folder.contents)) {
      if (name.startsWith(".")) continue;
      if (this.system.isDir(node.mode)) yield* this.#files(node, `${prefix}${name}/`);
      else yield [prefix + name, node];
    }
  }
}

/** Differs after any write. @param {any} node */
function lookOf({ id, mtime, usedBytes }) {
  return `${id} ${mtime} ${usedBytes}`;
}
