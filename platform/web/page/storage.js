// Saves and settings, as texts in the browser's storage. See src/storage.rs.

export class Storage {
  /** @param {string} game Many games may share a host, and with it one storage. */
  constructor(game) {
    this.prefix = `miniflow/${game}/`;
  }

  names() {
    const keys = this.#use((storage) => Object.keys(storage));
    return keys.filter((key) => key.startsWith(this.prefix)).map((key) => key.slice(this.prefix.length));
  }

  /** @param {string} name */
  read(name) {
    return this.#use((storage) => storage.getItem(this.prefix + name)) ?? "";
  }

  /** @returns {import("./bridge.js").Handlers} */
  handlers() {
    return {
      "stored-names": () => this.names().join("\n"),
      "read-stored": ({ text }) => this.read(text),
      store: ({ text, bytes }) =>
        this.#use((storage) => storage.setItem(this.prefix + text, new TextDecoder().decode(bytes))),
    };
  }

  /**
   * @template T
   * @param {(storage: globalThis.Storage) => T} action
   */
  #use(action) {
    try {
      return action(localStorage);
    } catch (error) {
      const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
      const why = isFull ? "the browser's storage for this site is full" : "the browser blocks this site's storage";
      throw new Error(why, { cause: error });
    }
  }
}
