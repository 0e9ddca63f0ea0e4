// The rules that a query names, then those whose text has its words: see ranking.py and titles.py
// in rules/text/search/.
ErrataSearch.ranker = ({ tuning }, lexicon, library, passages) => {
  const { spelling, wordsOf } = lexicon;
  const { rules, inOrder } = library;
  const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);
  const largest = (numbers) => numbers.reduce((most, each) => Math.max(most, each), 0);
  const bestFirst = (scored) => scored.sort(([a, one], [b, other]) => other - one || a - b);

  const headingOf = lexicon.remembering((id) => {
    const { number, title } = rules[id];
    const name = lexicon.unqualified(title);
    const tokens = lexicon.tokenise(name || number).map(({ token }) => token);
    const telling = tokens.filter((token) => !wordsOf(token).every((word) => lexicon.fillers.has(word)));
    const termsOf = (token) => lexicon.languages.flatMap((language) => lexicon.termsIn(language)(token));
    return {
      spellings: [title, number, `${number} ${title}`].filter(Boolean).map(spelling),
      shortSpelling: spelling(name),
      words: (telling.length ? telling : tokens).map(termsOf),
    };
  });

  function titleShare(query, id) {
    const { words } = headingOf(id);
    const found = words.map((terms) => {
      if (query.words.some((word) => word.terms.some((term) => terms.includes(term)))) return 1;
      const { prefix } = query.words.at(-1);
      return prefix && terms.some((term) => term.startsWith(prefix)) ? tuning.FIT_BEGUN_WORD : 0;
    });
    return sum(found) && sum(found) / words.length;
  }

  function titleFit(query, typed, id) {
    const { spellings, shortSpelling } = headingOf(id);
    if (spellings.includes(typed)) return tuning.FIT_EXACT;
    if (typed === shortSpelling) return tuning.FIT_UNQUALIFIED;
    const share = titleShare(query, id);
    if (share === 1) return tuning.FIT_INFLECTED;
    const begun = spellings.filter((each) => each.startsWith(typed)).map((each) => typed.length / each.length);
    return share + (begun.length ? tuning.FIT_BEGUN + tuning.FIT_BEGUN_BY_LENGTH * largest(begun) : 0);
  }

  /** Where one word is. `own` are the rules that have it, and `below` those under a title that does. */
  function weigh(word, query) {
    const strength = new Map();
    const titled = new Set();
    const raise = (id, least) => strength.set(id, Math.max(strength.get(id) ?? 0, least));
    for (const [found, share] of [[library.find(word.terms), 1], [library.findBegun(word), tuning.BEGUN_SHARE]]) {
      for (const [id, level] of found) {
        raise(id, share * tuning.STRENGTHS[level - 1]);
        if (level === library.TITLE) titled.add(id);
      }
    }
    const own = [...strength.keys()];
    const below = library.descendants(query.needed.length > 1 && !word.isPage ? titled : []);
    for (const id of below) raise(id, tuning.ANCESTOR_STRENGTH);
    return { worth: Math.log(1 + tuning.NOMINAL_RULES / (own.length + 2)), own, strength, titled, below };
  }

  function matchesOf(query, evidence) {
    const holders = lexicon.unique(evidence.flatMap((each) => each.own));
    const ids = holders.filter((id) => !query.book || rules[id].book === query.book);
    if (!query.isQuestion) return ids.filter((id) => evidence.every((each) => each.strength.has(id)));
    const held = ids.map((id) => sum(evidence.map((each) => (each.strength.has(id) ? each.worth : 0))));
    const enough = tuning.ENOUGH * largest(held);
    return ids.filter((_, at) => held[at] >= enough);
  }

  function named(query, evidence, matches) {
    const inTitle = (id) => evidence.filter((each) => each.titled.has(id)).length;
    const ids = matches.filter((id) => inTitle(id) && evidence.every((each) => each.titled.has(id) || each.below.has(id)));
    if (query.needed.every((word) => word.isPage)) return ids.sort((one, other) => one - other);
    const typed = spelling(query.text);
    return inOrder(ids.map((id) => [-inTitle(id), -titleFit(query, typed, id), library.depth(id), id])).map((row) => row.at(-1));
  }

  function closeScore(query, evidence, id) {
    const document = library.read(id);
    const worth = evidence.map((each) => each.worth);
    const places = query.needed.map(document.places);
    const share = tuning.LENGTH_SHARE;
    const half = tuning.SATURATION * (1 - share + (share * document.tokens.length) / tuning.TYPICAL_LENGTH);
    let score = sum(places.map(({ length }, word) => (worth[word] * length) / (length + half)));
    if (query.words.length === 1) return score;
    const inTitle = sum(evidence.map((each) => (each.titled.has(id) ? each.worth : 0)));
    score += tuning.TITLE_WEIGHT * inTitle * titleShare(query, id) ** 2;
    if (places.length > 1) score += tuning.PASSAGE_WEIGHT * passages.bestPassage(places, worth).score;
    const typed = query.words.map((word) => {
      const known = places[query.needed.findIndex((each) => each.text === word.text)];
      return known?.length ? known : document.places(word);
    });
    const weight = tuning.PHRASE_WEIGHT + tuning.PHRASE_WEIGHT_PER_WORD * typed.length;
    return score + sum(worth) * weight * passages.phraseShare(typed) ** 3;
  }

  return (query) => {
    const evidence = query.needed.map((word) => weigh(word, query));
    const worth = evidence.map((each) => each.worth);
    const matches = matchesOf(query, evidence);
    const unknown = query.needed.filter((_, word) => !evidence[word].own.length);
    const suspects = unknown.length || matches.length ? unknown : [query.needed[worth.indexOf(largest(worth))]];

    /** The best matches, in an order that doesn't depend on `count`. */
    function first(count) {
      const byName = new Set(named(query, evidence, matches));
      if (byName.size >= count) return [...byName].slice(0, count);
      const rough = (id) => sum(evidence.map((each) => each.worth * (each.strength.get(id) ?? 0)));
      const rest = bestFirst(matches.filter((id) => !byName.has(id)).map((id) => [id, rough(id)]));
      const close = rest.splice(0, tuning.SHORTLIST).map(([id, score]) => [id, score + closeScore(query, evidence, id)]);
      return [...byName, ...[...bestFirst(close), ...rest].map(([id]) => id)].slice(0, count);
    }

    return { count: matches.length, worth, suspects, first };
  };
};
