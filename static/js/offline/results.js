// Puts search hits into the HTML that the server rendered for them: see rules/views/offline/results.py.
globalThis.Results = (() => {
  const escape = (text) => text.replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);

  /** Fills the slots that the server left. One pass, so nothing that fills a slot is read as one. */
  function fill(token, html, values) {
    return html.replace(new RegExp(`${token}-([a-z]+)-`, "g"), (slot, name) => values[name] ?? slot);
  }

  /** @param {{token, data, hits, found, nothing, pageSize, longestQuery}} kit */
  function open(kit) {
    const engine = ErrataSearch.open(kit.data);
    const tidy = (typed) => typed.slice(0, kit.longestQuery).replace(/\p{Cc}/gu, " ");

    /** @returns {{query: string, html: string}} both escaped */
    return (typed, page = 1, root = "") => {
      const text = tidy(typed);
      const query = escape(text);
      if (!text.trim()) return { query, html: "" };
      const offset = (page - 1) * kit.pageSize;
      const { count, corrected, hits } = engine.search(text, { limit: kit.pageSize, offset });
      if (!hits.length) return { query, html: fill(kit.token, kit.nothing, { query, root }) };
      const shape = [count > 1, Boolean(corrected), count > offset + kit.pageSize].map(Number).join("");
      const html = fill(kit.token, kit.found[shape], {
        root,
        count,
        corrected: escape(corrected ?? ""),
        more: escape(new URLSearchParams({ q: text, page: page + 1 }).toString()),
        hits: hits.map(({ key, snippet }) => fill(kit.token, kit.hits[key], { root, snippet })).join(""),
      });
      return { query, html };
    };
  }

  return { escape, fill, open };
})();
