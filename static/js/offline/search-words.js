// Tokens, words and terms, as in rules/text/search/tokens.py, whose patterns come with the data.
(globalThis.ErrataSearch ??= {}).words = (data) => {
  const { LONGEST_WORD } = data.tuning;
  const patterns = Object.fromEntries(Object.entries(data.patterns).map(([name, each]) => [name, new RegExp(...each)]));
  const languages = Object.keys(data.stems);
  const fillers = new Set(data.fillers);
  const unique = (items) => [...new Set(items)];
  const initial = (text) => [...text][0];
  const isUnspaced = (token) => token.search(patterns.unspaced) === 0;
  const isAlphabetic = (word) => /^\p{L}+$/u.test(word);
  const diceIn = (word) => word.matchAll(patterns.dice).next().value;

  /** For what a book bounds. A worker may outlive any number of queries. */
  function remembering(make) {
    const made = new Map();
    return (key) => made.get(key) ?? made.set(key, make(key)).get(key);
  }

  function tokenise(text) {
    return Array.from(text.matchAll(patterns.token), (match) => ({ token: match[1] ?? match[2], start: match.index }));
  }

  function fold(token) {
    if (/^[a-zA-Z]+$/.test(token)) return token.toLowerCase();
    const bare = token.normalize("NFKD").toLowerCase().replace(patterns.accents, "").normalize("NFC");
    const plain = Array.from(bare, (letter) => data.letters[letter] ?? letter).join("");
    return plain.replace(patterns.inches, '"').replace(patterns.elided, "").replace(patterns.notInATerm, "");
  }

  function wordsOf(token) {
    const folded = fold(token);
    const words = folded.includes("-") && !diceIn(folded) ? folded.split("-") : [folded];
    return words.filter(Boolean).map((word) => word.slice(0, LONGEST_WORD));
  }

  function joined(words) {
    if (words.length === 1) return words[0];
    return words.join("-").replace(patterns.digitsDashed, ".").replaceAll("-", "").slice(0, LONGEST_WORD);
  }

  function spelling(text) {
    return joined(tokenise(text).flatMap(({ token }) => wordsOf(isUnspaced(token) ? initial(token) : token)));
  }

  function plainer(word) {
    const [isDice, count, die, bonus = ""] = diceIn(word) ?? [];
    const forms = isDice
      ? [count + die, die + bonus, die, bonus.includes("+") ? bonus : ""]
      : [word.replace(/^[+"]+|[+"]+$/g, "")];
    return unique(forms).filter((form) => form && form !== word);
  }

  /** "Ram " of "Ram (X)". */
  function unqualified(title) {
    const at = title.search(patterns.qualifier);
    return at > 0 ? title.slice(0, at) : title;
  }

  // rules/text/search/inflections.py makes these tables.
  const stemsOf = remembering((language) => {
    const families = data.stems[language].forms.split(",").map((family) => family.split(" "));
    return new Map(families.flatMap(([stem, ...words]) => words.map((word) => [word, stem])));
  });
  const basesOf = remembering((language) => {
    const joints = { whole: (root) => root, clipped: (root) => root.slice(0, -1), doubled: (root) => root + root.at(-1) };
    return data.stems[language].paradigms.flatMap(({ endings, groups }) =>
      groups.map(([joint, taken, listed]) => {
        const roots = listed.split(" ");
        return { roots, bases: roots.map(joints[joint]), takes: (ending) => taken[endings.indexOf(ending)] === "1" };
      }),
    );
  });

  /** The word or stem of the book's that this word is a form of. */
  function rootOf(word, language) {
    for (const { roots, bases, takes } of basesOf(language)) {
      const at = bases.findIndex((base) => word.startsWith(base) && takes(word.slice(base.length)));
      if (at >= 0) return roots[at];
    }
    return word;
  }

  /** The stems of any word, as far as the book has them. */
  function stems(word) {
    return languages.map((language) => {
      const root = stemsOf(language).has(word) ? word : rootOf(word, language);
      return stemsOf(language).get(root) ?? root;
    });
  }

  /** For each language, the terms of one of the book's own tokens. */
  const termsIn = remembering((language) =>
    remembering((token) => {
      const words = wordsOf(token);
      if (isUnspaced(token)) return unique([...words, ...words.map(initial)]);
      const spellings = [...words, joined(words), ...words.flatMap(plainer)].filter(Boolean);
      return unique(spellings.flatMap((word) => [word, stemsOf(language).get(word) ?? word]));
    }),
  );

  return {
    ...{ patterns, languages, fillers, unique, remembering, isUnspaced, isAlphabetic },
    ...{ tokenise, wordsOf, joined, spelling, plainer, unqualified, stems, termsIn },
  };
};
