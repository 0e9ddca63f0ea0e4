// Answers a packet's URLs from its saved copy, by joining lines that the server rendered.
// rules/views/offline/bundle.py describes the bundle.
globalThis.Copy = class Copy {
  static #last = {};
  #name;
  #bundle;
  #headers;
  #search;

  constructor(name, bundle, headers) {
    this.#name = name;
    this.#bundle = bundle;
    // The site's own security headers, as they came with the bundle.
    this.#headers = new Headers(headers);
    this.#headers.set("Content-Type", "text/html; charset=utf-8");
    this.#headers.set("Cache-Control", "no-store");
  }

  /** The copy in this cache. The last one opened stays in memory. */
  static async open(name) {
    if (Copy.#last.name !== name) {
      const stored = await caches.match(Shelf.PAGES, { cacheName: name });
      Copy.#last = { name, copy: new Copy(name, await stored.json(), stored.headers) };
    }
    return Copy.#last.copy;
  }

  /**
   * @param {{root: string, path: string, query: URLSearchParams, isFragment: boolean, target: ?string}} asked
   * @returns {Promise<?Response>} null for what a copy doesn't hold, such as a PDF
   */
  async answer(asked) {
    const slug = asked.path.match(/^rules\/([^/]+)\/$/)?.[1];
    if (slug) return this.#rule(asked, slug);
    if (asked.path === "search/") return this.#searched(asked);
    if (asked.path === "outline/") return this.#outline(asked);
    const isHeld = Object.hasOwn(this.#bundle.pages, asked.path) && !(asked.query.get("page") > 1);
    return isHeld ? this.#page(asked, asked.path) : null;
  }

  /** @param {"no-signal" | "outdated"} reason */
  apology(asked, reason) {
    return this.#reply(this.#fill(this.#join(this.#bundle.apologies[reason]), asked), 503);
  }

  #rule(asked, slug) {
    const { rules, tabs, frame } = this.#bundle;
    if (!Object.hasOwn(rules, slug)) {
      const query = Results.escape(slug.split("--")[0].replaceAll("-", " "));
      return this.#page(asked, "rules/", { query }, 404);
    }
    const view = Object.hasOwn(tabs, asked.query.get("view")) ? asked.query.get("view") : "";
    const { views } = rules[slug];
    const itsTabs = this.#fill(tabs[view], asked, { slug: encodeURIComponent(slug) });
    const fragment = this.#fill(this.#join(views[view] ?? views[""]), asked, { tabs: itsTabs });
    if (asked.isFragment) return this.#reply(fragment);
    // Rules are stored as htmx asks for them, and share one frame.
    const [, title, page] = fragment.match(/^<title>(.*?)<\/title>(.*)$/s);
    return this.#reply(this.#fill(frame, asked, { title, page }));
  }

  async #searched(asked) {
    this.#search ??= Results.open(await (await caches.match(Shelf.SEARCH, { cacheName: this.#name })).json());
    const page = Math.max(Number.parseInt(asked.query.get("page"), 10) || 1, 1);
    const { query, html } = this.#search(asked.query.get("q") ?? "", page, asked.root);
    if (asked.target === "results") return this.#reply(html);
    return this.#page(asked, query ? "search/?q" : "search/", { query, results: html });
  }

  /** The top level, opened along the way to one rule. */
  #outline(asked) {
    const { rules, pages } = this.#bundle;
    const at = asked.query.get("at");
    const way = [];
    for (let slug = at; Object.hasOwn(rules, slug); slug = rules[slug].parent) way.unshift(slug);
    let html = this.#fill(this.#join(pages["outline/"][asked.isFragment ? "fragment" : "whole"]), asked);
    for (const slug of way) {
      const start = html.indexOf(`<li><a href="${this.#fill(rules[slug].url, asked)}"`);
      if (start < 0) break;
      const end = html.indexOf("</li>", start);
      const link = html.slice(start, end).replace('">', slug === at ? '" aria-current="page">' : '">');
      html = html.slice(0, start) + link + this.#fill(this.#join(rules[slug].below), asked) + html.slice(end);
    }
    return this.#reply(html);
  }

  #page(asked, path, values = {}, status = 200) {
    const lines = this.#bundle.pages[path][asked.isFragment ? "fragment" : "whole"];
    return this.#reply(this.#fill(this.#join(lines), asked, values), status);
  }

  #join(numbers) {
    return numbers.map((number) => this.#bundle.lines[number]).join("\n");
  }

  #fill(html, { root }, values = {}) {
    return Results.fill(this.#bundle.token, html, { root, ...values });
  }

  #reply(html, status = 200) {
    return new Response(html, { status, headers: this.#headers });
  }
};
