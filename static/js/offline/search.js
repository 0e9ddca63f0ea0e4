// Search with no server, over what rules/queries/search/export.py exports. The search-*.js files
// follow rules/text/search/ step by step, and a browser test holds them to its answers.
ErrataSearch.open = (data) => {
  const lexicon = ErrataSearch.words(data);
  const { parse, reworded } = ErrataSearch.queries(data, lexicon);
  const library = ErrataSearch.library(data, lexicon);
  const respell = ErrataSearch.speller(data, lexicon, library);
  const passages = ErrataSearch.passages(data, lexicon, library);
  const rank = ErrataSearch.ranker(data, lexicon, library, passages);

  /** @returns {{count: number, corrected: ?string, hits: {key: number, snippet: string}[]}} snippets are HTML */
  function search(typed, { limit = 20, offset = 0 } = {}) {
    const nothing = { count: 0, corrected: null, hits: [] };
    let query = parse(typed);
    if (!query.words.length) return nothing;
    let ranking = rank(query);
    const corrections = respell(query, ranking.suspects);
    const corrected = corrections.size ? reworded(query, corrections) : null;
    if (corrected) {
      query = parse(corrected);
      ranking = rank(query);
    }
    if (!ranking.count) return nothing;
    const skipped = Math.max(offset, 0);
    const hits = ranking.first(skipped + Math.max(limit, 0)).slice(skipped).map((id) => ({
      key: library.rules[id].key,
      snippet: passages.snippet(library.read(id), query.needed, ranking.worth),
    }));
    return { count: ranking.count, corrected, hits };
  }

  return { search };
};
