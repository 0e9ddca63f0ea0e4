// The rules and their index, as rules/text/search/export.py packs them. A rule's `id` is its place
// in `rules`. Nothing is unpacked or tokenised until a query needs it.
ErrataSearch.library = (data, lexicon) => {
  const TITLE = data.tuning.STRENGTHS.length;
  const base = data.digits.length / 2;
  const digits = new Map(Array.from(data.digits, (digit, value) => [digit, value]));
  const terms = data.terms.split(" ");
  const postings = data.postings.split(" ");
  const vocabulary = terms.filter((_, at) => data.isWord[at] === "1");
  const rules = data.rules.map(([key, parent, book, number, title, language, text]) => {
    return { key, parent, book, number, title, language, text, children: [] };
  });
  rules.forEach((rule, id) => rules[rule.parent]?.children.push(id));

  /** The first place in a sorted list that isn't before this item. */
  function bisect(list, item) {
    let [low, high] = [0, list.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (list[middle] < item) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  const has = (list, item) => list[bisect(list, item)] === item;
  const starting = (list, prefix) => list.slice(bisect(list, prefix), bisect(list, `${prefix}\uffff`));
  // One letter starts some word of nearly every rule's text.
  const isForTitles = (prefix) => [...prefix].length === 1;

  /** For each rule with any of these terms, the highest level at which it has one. */
  function find(wanted, lowest = 1) {
    const found = new Map();
    for (const term of wanted.filter((each) => has(terms, each))) {
      let [id, value, scale] = [0, 0, 1];
      for (const sign of postings[bisect(terms, term)]) {
        const digit = digits.get(sign);
        value += (digit % base) * scale;
        scale *= base;
        if (digit >= base) continue;
        id += Math.floor(value / TITLE);
        const level = (value % TITLE) + 1;
        if (level >= (found.get(id) ?? lowest)) found.set(id, level);
        [value, scale] = [0, 1];
      }
    }
    return found;
  }

  function findBegun({ prefix }) {
    return prefix ? find(starting(terms, prefix), isForTitles(prefix) ? TITLE : 1) : new Map();
  }

  /** A rule's text, where each token starts, and the ordinals of the tokens that a word finds. */
  function read(id) {
    const { text, language } = rules[id];
    const tokens = lexicon.tokenise(text);
    const termsOf = lexicon.termsIn(language);
    const held = tokens.map(({ token }) => termsOf(token));
    function places({ terms: whole, prefix }) {
      const grows = prefix && !isForTitles(prefix);
      const fits = (term) => whole.includes(term) || (grows && term.startsWith(prefix));
      return [...held.keys()].filter((place) => held[place].some(fits));
    }
    return { text, tokens, places };
  }

  function descendants(ids) {
    const found = new Set([...ids].flatMap((id) => rules[id].children));
    // A set's loop reaches what is added on the way.
    for (const id of found) for (const child of rules[id].children) found.add(child);
    return found;
  }

  const depth = (id) => (rules[id].parent === null ? 0 : 1 + depth(rules[id].parent));

  /** Sorts lists by their first items, then their second, as Python does tuples. */
  function inOrder(rows) {
    return rows.sort((one, other) => {
      const at = one.findIndex((item, column) => item !== other[column]);
      return at < 0 ? 0 : one[at] < other[at] ? -1 : 1;
    });
  }

  return { TITLE, rules, vocabulary, bisect, has, starting, find, findBegun, read, descendants, depth, inOrder };
};
