// Stores a version's bundle, and answers the packet's URLs from it with the HTML that the server
// rendered. rules/views/offline/bundle.py describes the bundle.
globalThis.Copy = class Copy {
  static #PAGES = "/.offline/pages";
  static #SEARCH = "/.offline/search";
  static #RULES_IN_A_BATCH = 50;
  static #last = {};
  #name;
  #stored;
  #headers;
  #search;

  constructor(name, stored, headers) {
    this.#name = name;
    this.#stored = stored;
    // The site's own security headers, as they came with the bundle.
    this.#headers = new Headers(headers);
    this.#headers.set("Content-Type", "text/html; charset=utf-8");
    this.#headers.set("Cache-Control", "no-store");
  }

  /**
   * Stores it in pieces. An idle worker is stopped, and on waking it should parse little.
   * @param {Cache} cache @param {Response} response
   */
  static async store(cache, response) {
    const { lines, rules, search, pages, ...rest } = await response.json();
    const put = (url, value, headers) => cache.put(url, new Response(JSON.stringify(value), { headers }));
    const joined = (texts) =>
      Object.fromEntries(Object.entries(texts).map(([name, numbers]) => [name, numbers.map((n) => lines[n]).join("\n")]));
    const batchCount = Math.ceil(Object.keys(rules).length / Copy.#RULES_IN_A_BATCH);
    const batches = {};
    for (const [slug, { html, ...rule }] of Object.entries(rules)) {
      (batches[Copy.#batchOf(slug, batchCount)] ??= []).push([slug, { ...rule, html: joined(html) }]);
    }
    await Promise.all([put(Copy.#SEARCH, search), ...Object.entries(batches).map(([url, batch]) => put(url, batch))]);
    for (const path in pages) pages[path] = joined(pages[path]);
    await put(Copy.#PAGES, { ...rest, pages, batchCount }, response.headers);
  }

  /** The pictures and static files that its pages need, or undefined until it is stored. */
  static async filesOf(cache) {
    return (await (await cache.match(Copy.#PAGES))?.json())?.files;
  }

  /** The copy in the cache of this name. The last one opened stays in memory. */
  static async open(name) {
    if (Copy.#last.name === name) return Copy.#last.copy;
    const stored = await caches.match(Copy.#PAGES, { cacheName: name });
    const copy = new Copy(name, await stored.json(), stored.headers);
    Copy.#last = { name, copy };
    return copy;
  }

  static #batchOf(slug, batchCount) {
    return `/.offline/rules/${[...slug].reduce((sum, sign) => (sum * 31 + sign.codePointAt(0)) % 65521, 0) % batchCount}`;
  }

  /**
   * @param {{root: string, path: string, query: URLSearchParams, isFragment: boolean, target: ?string}} asked
   * @returns {Promise<?Response>} null for what a copy doesn't hold, such as a PDF
   */
  async answer(asked) {
    const slug = asked.path.match(/^rules\/([^/]+)\/$/)?.[1];
    if (slug) return this.#rulePage(asked, slug);
    if (asked.path === "search/") return this.#searchPage(asked);
    if (asked.path === "outline/") return this.#outlinePage(asked);
    const isHeld = Object.hasOwn(this.#stored.pages, asked.path) && !(asked.query.get("page") > 1);
    return isHeld ? this.#reply(this.#page(asked, asked.path)) : null;
  }

  /** @param {"no-signal" | "outdated"} reason */
  apology(root, reason) {
    return this.#reply(this.#page({ root }, `?${reason}`), 503);
  }

  async #rulePage(asked, slug) {
    const rule = await this.#rule(slug);
    if (!rule) {
      const query = Results.escape(slug.split("--")[0].replaceAll("-", " "));
      return this.#reply(this.#page(asked, "?no-such-rule", { query }), 404);
    }
    const { tabs, frame } = this.#stored;
    const view = Object.hasOwn(tabs, asked.query.get("view")) ? asked.query.get("view") : "";
    const itsTabs = this.#fill(tabs[view], asked, { slug: encodeURIComponent(slug) });
    const fragment = this.#fill(rule.html[view] ?? rule.html[""], asked, { tabs: itsTabs });
    if (asked.isFragment) return this.#reply(fragment);
    // Rules are stored as htmx asks for them, and share one frame.
    const [, title, page] = fragment.match(/^<title>(.*?)<\/title>(.*)$/s);
    return this.#reply(this.#fill(frame, asked, { title, page }));
  }

  async #searchPage(asked) {
    const typed = asked.query.get("q");
    if (!typed) return this.#reply(asked.target === "results" ? "" : this.#page(asked, "search/"));
    this.#search ??= Results.open(await this.#read(Copy.#SEARCH));
    const page = Math.max(Number.parseInt(asked.query.get("page"), 10) || 1, 1);
    const { query, html } = this.#search(typed, page, asked.root);
    return this.#reply(asked.target === "results" ? html : this.#page(asked, "?searched", { query, results: html }));
  }

  /** The top level, opened along the way to one rule. */
  async #outlinePage(asked) {
    const way = [];
    for (let rule = await this.#rule(asked.query.get("at")); rule; rule = await this.#rule(rule.parent)) way.unshift(rule);
    let html = this.#page(asked, "outline/");
    for (const rule of way) {
      const start = html.indexOf(`<li><a href="${this.#fill(rule.url, asked)}"`);
      if (start < 0) break;
      const end = html.indexOf("</li>", start);
      const link = html.slice(start, end).replace('">', rule === way.at(-1) ? '" aria-current="page">' : '">');
      html = html.slice(0, start) + link + this.#fill(rule.html.below ?? "", asked) + html.slice(end);
    }
    return this.#reply(html);
  }

  async #rule(slug) {
    return slug && new Map(await this.#read(Copy.#batchOf(slug, this.#stored.batchCount))).get(slug);
  }

  async #read(url) {
    return (await caches.match(url, { cacheName: this.#name }))?.json();
  }

  #page(asked, path, values) {
    return this.#fill(this.#stored.pages[path][asked.isFragment ? "fragment" : "whole"], asked, values);
  }

  #fill(html, { root }, values = {}) {
    return Results.fill(this.#stored.token, html, { root, ...values });
  }

  #reply(html, status = 200) {
    return new Response(html, { status, headers: this.#headers });
  }
};
