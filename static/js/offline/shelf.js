// What this browser keeps. Each cache's name says what it holds, so no index can disagree with it:
//
//   errata/<audience>/<code>/<number>/<stamp>   a copy of one version, whole once it has SEAL
//   errata/<audience>/<code>/<number>/shown     empty: the reader has been shown this version
//   errata/<audience>/<code>/<number>/pinned    empty: they opened it by its number
//
// reader.js deletes everything under errata/members/ on signing out.
globalThis.Shelf = class Shelf {
  static SEAL = "/.offline/seal";
  static #VERSIONS_KEPT = 3;

  /** @typedef {{name: string, audience: string, number: number, stamp: string, isWhole: boolean}} Item */

  /** @param {string} code @param {Item[]} items the newest version first */
  constructor(code, items) {
    this.code = code;
    this.items = items;
  }

  /** Everything kept of one packet, as it is now. */
  static async of(code) {
    const items = [];
    for (const name of await caches.keys()) {
      const [site, audience, itsCode, number, stamp] = name.split("/");
      if (site !== "errata" || itsCode !== code) continue;
      const isWhole = Boolean(await caches.match(Shelf.SEAL, { cacheName: name }));
      items.unshift({ name, audience, number: Number(number), stamp, isWhole });
    }
    return new Shelf(code, items.sort((a, b) => b.number - a.number));
  }

  static nameOf({ audience, code, number, stamp }) {
    return ["errata", audience, code, number, stamp].join("/");
  }

  /** @param {"shown" | "pinned"} mark */
  static mark(version, mark) {
    return caches.open(Shelf.nameOf({ ...version, stamp: mark }));
  }

  /** The whole copy of this version, or with no number of the newest that has one. */
  copy(number) {
    return this.items.find((item) => item.isWhole && (!number || item.number === number));
  }

  get numbers() {
    return [...new Set(this.items.map((item) => item.number))];
  }

  get newestShown() {
    return this.items.find((item) => item.stamp === "shown")?.number ?? 0;
  }

  /** @param {(item: Item) => boolean} isUnwanted */
  drop(isUnwanted) {
    return Promise.all(this.items.filter(isUnwanted).map((item) => caches.delete(item.name)));
  }

  /** After a save: drops what the copy replaces, and old versions that nobody asked for by number. */
  tidy(saved) {
    const recent = this.items.filter((item) => item.isWhole).map((item) => item.number);
    const oldest = [...new Set(recent)].slice(0, Shelf.#VERSIONS_KEPT).at(-1);
    const pinned = this.items.filter((item) => item.stamp === "pinned").map((item) => item.number);
    return this.drop(({ number, audience, stamp }) =>
      number === saved.number
        ? audience !== saved.audience || ![saved.stamp, "shown", "pinned"].includes(stamp)
        : number < oldest && !pinned.includes(number),
    );
  }
};
