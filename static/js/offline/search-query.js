// What someone typed, as words to look for: see rules/text/search/query.py.
// A word has the `terms` that are it, and the last has a `prefix` for those that it may grow into.
ErrataSearch.queries = (data, lexicon) => {
  const { LONGEST_QUERY, MOST_WORDS } = data.tuning;
  const { patterns, fillers, unique, isUnspaced, tokenise, wordsOf, joined, spelling } = lexicon;

  function parse(typed) {
    const printable = [...typed.trimStart()].slice(0, LONGEST_QUERY).join("").replace(patterns.unprintable, " ");
    const unquoted = printable.normalize("NFC").replace(patterns.quoted, "$1");
    const text = unquoted.trim().replace(/\s+/g, " ").replace(patterns.beforeANumber, "");
    const pages = Array.from(text.matchAll(patterns.pageCited), (match) => page(match[1]));
    const rest = text.replace(patterns.pageCited, " ");
    const books = new Map(pages.length ? data.codes.map((code) => [spelling(code), code]) : []);
    const all = wordsIn(rest);
    const book = books.get(all.find((word) => books.has(word.text))?.text);
    const own = all.filter((word) => !books.has(word.text));
    const opening = (count) => own.slice(0, count).map((word) => word.text).join("-");
    const isQuestion = /[?？]$/.test(text) || [1, 2].some((count) => data.asking.includes(opening(count)));
    own.forEach((word, at) => (word.terms = termsOf(word, own[at - 1], own[at + 1])));
    const last = own.at(-1);
    if (last && !/[ ?？]$/.test(rest) && !isUnspaced(last.text)) {
      last.prefix = /^\p{Nd}+$/u.test(last.text) ? `${last.text}.` : last.text;
    }
    const words = [...pages, ...own].slice(0, MOST_WORDS);
    const telling = words.filter((word) => !word.isOptional);
    const needed = [...new Map((telling.length ? telling : words).map((word) => [word.text, word])).values()];
    return { text, words, needed, book, isQuestion };
  }

  /** Unicode has each script's ten digits in a row. */
  function valueOf(digit) {
    const before = String.fromCodePoint(digit.codePointAt(0) - 1);
    return /\p{Nd}/u.test(before) ? (valueOf(before) + 1) % 10 : 0;
  }

  function page(digits) {
    const number = Number(Array.from(digits, valueOf).join(""));
    const text = data.pageSign + number;
    return { text, terms: [text, `p${number}`], isPage: true };
  }

  function wordsIn(text) {
    const qualifierStart = lexicon.unqualified(text).length;
    let covered = 0;
    return tokenise(text).flatMap(({ token, start }) => {
      const words = start + token.length > covered ? wordsOf(token) : [];
      covered = start + token.length;
      return words.map((word) => ({ text: word, token, isOptional: fillers.has(word) || start >= qualifierStart }));
    });
  }

  function termsOf(word, before, after) {
    const canJoin = (each) => each && lexicon.isAlphabetic(each.text) && !each.isOptional && !isUnspaced(each.text);
    const pairs = [[before, word], [word, after]].filter((pair) => pair.every(canJoin));
    const compounds = [wordsOf(word.token), ...pairs.map((pair) => pair.map((each) => each.text))].map(joined);
    return unique(unique([word.text, ...compounds]).flatMap((form) => [form, ...lexicon.stems(form)]));
  }

  function reworded(query, corrections) {
    return query.text.replace(patterns.token, (token) => {
      const words = wordsOf(token);
      return words.some((word) => corrections.has(word)) ? words.map((word) => corrections.get(word) ?? word).join("-") : token;
    });
  }

  return { parse, reworded };
};
