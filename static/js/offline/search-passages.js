// Where a query's words stand in a rule: see passages.py and snippets.py in rules/text/search/.
// `places` and `worth` each have an item for each word that the query needs.
ErrataSearch.passages = ({ tuning }, lexicon, { bisect, inOrder }) => {
  const ENTITIES = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#x27;", "\n": " " };
  const escape = (text) => text.replace(/[&<>"'\n]/g, (sign) => ENTITIES[sign]);

  function bestPassage(places, worth) {
    const marks = inOrder(places.flatMap((found, word) => found.map((place) => [place, word])));
    const inside = places.map(() => 0);
    let [best, first, total] = [{ place: 0, score: 0 }, 0, 0];
    for (const [place, word] of marks) {
      if (!inside[word]++) total += worth[word];
      while (place - marks[first][0] > tuning.NEAR || inside[marks[first][1]] > 1) {
        const leaving = marks[first++][1];
        if (!--inside[leaving]) total -= worth[leaving];
      }
      const score = Number((total * (1 - tuning.GAP_COST * (place - marks[first][0]))).toFixed(6));
      if (score > best.score) best = { place: marks[first][0], score };
    }
    return best;
  }

  function phraseShare([opening, ...others]) {
    let longest = 0;
    let runs = new Map(opening.map((place) => [place, 0]));
    for (const found of others) {
      runs = new Map(found.map((place) => [place, (runs.get(place - 1) ?? runs.get(place) ?? -1) + 1]));
      for (const run of runs.values()) longest = Math.max(longest, run);
    }
    return longest / Math.max(1, others.length);
  }

  /** From a little before `at`, and if possible from the start of a line or sentence. */
  function around(at, text, starts) {
    const earliest = Math.max(0, at - tuning.SNIPPET_LEAD);
    const lead = text.slice(earliest, at);
    const marks = ["\n", ". ", "。"].filter((mark) => lead.includes(mark));
    const openings = marks.map((mark) => earliest + lead.indexOf(mark) + mark.length);
    const start = earliest && (openings.length ? Math.min(...openings) : starts[bisect(starts, earliest)]);
    const limit = start + tuning.SNIPPET_LENGTH;
    if (limit >= text.length) return [start, text.length];
    const end = starts[bisect(starts, limit + 1) - 1];
    return [start, start + text.slice(start, end > at ? end : limit).trimEnd().length];
  }

  /** The best passage as HTML, or the opening words of a rule that only its title found. */
  function snippet({ text, tokens, places: placesOf }, words, worth) {
    if (!tokens.length) return "";
    const starts = tokens.map((token) => token.start);
    const places = words.map(placesOf);
    const [start, end] = around(starts[bestPassage(places, worth).place], text, starts);
    const spans = places.flatMap((found, word) =>
      found.map((place) => {
        const { token, start: left } = tokens[place];
        return [left, left + (lexicon.isUnspaced(token) ? words[word].text : token).length];
      }),
    );
    const merged = [];
    for (const [left, right] of inOrder(spans.filter(([left]) => start <= left && left < end))) {
      if (left <= merged.at(-1)?.[1]) merged.at(-1)[1] = Math.max(right, merged.at(-1)[1]);
      else merged.push([left, right]);
    }
    let html = start && text[start - 1] !== "\n" ? "… " : "";
    let done = start;
    for (const [left, right] of merged) {
      html += escape(text.slice(done, left));
      done = Math.min(right, end);
      html += `<mark>${escape(text.slice(left, done))}</mark>`;
    }
    return html + escape(text.slice(done, end)) + (end < text.length ? " …" : "");
  }

  return { bestPassage, phraseShare, snippet };
};
