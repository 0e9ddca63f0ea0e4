// Correcting typos, to words of the rules in force: see rules/text/search/spelling.py.
ErrataSearch.speller = ({ tuning }, lexicon, library) => {
  const { vocabulary, has, starting, find, inOrder } = library;

  /** Letters added, dropped, changed or swapped. Past `most`, it is only some larger number. */
  function slipsBetween(one, other, most) {
    if (Math.abs(one.length - other.length) > most) return Infinity;
    let [older, last] = [[], [...Array(other.length + 1).keys()]];
    for (let i = 0; i < one.length; i++) {
      const row = [i + 1];
      for (let j = 0; j < other.length; j++) {
        const swapped = i && j && one[i] === other[j - 1] && one[i - 1] === other[j] ? older[j - 1] + 1 : Infinity;
        row.push(Math.min(row[j] + 1, last[j + 1] + 1, last[j] + (one[i] === other[j] ? 0 : 1), swapped));
      }
      if (Math.min(...row) > most) return Infinity;
      [older, last] = [last, row];
    }
    return last.at(-1);
  }

  /** The share of their letters that two words don't have in the same order. */
  function unlikeness(one, other) {
    let last = Array(other.length + 1).fill(0);
    for (const letter of one) {
      const row = [0];
      for (let j = 0; j < other.length; j++) row.push(letter === other[j] ? last[j] + 1 : Math.max(row[j], last[j + 1]));
      last = row;
    }
    const letters = one.length + other.length;
    return (letters - 2 * last.at(-1)) / letters;
  }

  function* near({ text: typo, prefix }, isQuestion) {
    const long = isQuestion ? tuning.TWO_SLIPS_IN_A_QUESTION_FROM : tuning.TWO_SLIPS_FROM;
    const most = (typo.length >= tuning.ONE_SLIP_FROM) + (typo.length >= long);
    for (const guess of vocabulary) {
      const startsAlike = guess[0] === typo[0];
      const allowed = startsAlike ? most : Math.min(most, typo.length > 3 ? 1 : 0);
      const slips = slipsBetween(typo, guess, allowed);
      if (slips <= allowed) yield [slips + (startsAlike ? 0 : tuning.FIRST_LETTER_COST), guess];
    }
    if (typo.length >= tuning.ONE_SLIP_FROM) {
      for (const guess of starting(vocabulary, typo)) yield [tuning.UNFINISHED_COST, guess];
    }
    if (prefix && typo.length >= tuning.UNFINISHED_WITH_A_SLIP_FROM) {
      for (const guess of starting(vocabulary, typo.slice(0, 2))) {
        const isClose = (more) => slipsBetween(typo, guess.slice(0, typo.length + more), 1) <= 1;
        if (isClose(0) || isClose(1)) yield [tuning.UNFINISHED_WITH_A_SLIP_COST, guess];
      }
    }
    for (let at = 2; at < typo.length - 2; at++) {
      const halves = [typo.slice(0, at), typo.slice(at)];
      if (halves.every((half) => has(vocabulary, half))) yield [tuning.RUN_TOGETHER_COST, halves.join(" ")];
    }
  }

  /** The likeliest spellings, each with its cost. */
  function guesses(word, isQuestion) {
    if (/\p{Nd}/u.test(word.text)) return new Map(lexicon.plainer(word.text).map((plain, cost) => [plain, cost]));
    const rows = Array.from(near(word, isQuestion), ([cost, guess]) => [cost, unlikeness(word.text, guess), guess]);
    const costs = new Map();
    for (const [cost, , guess] of inOrder(rows)) {
      if (costs.size < tuning.MOST_GUESSES && !costs.has(guess)) costs.set(guess, cost);
    }
    return costs;
  }

  function choose(typo, costs, company) {
    const inCompany = (id) => company.every((ids) => ids.has(id));
    const options = [...costs].flatMap(([guess, slips]) => {
      const [first, ...others] = guess.split(" ").map((part) => find([part]));
      const ids = [...first.keys()].filter((id) => others.every((found) => found.has(id)));
      const titled = ids.filter((id) => first.get(id) === library.TITLE);
      const discounts = (titled.length > 0) + (company.length > 0 && titled.some(inCompany));
      const cost = slips - tuning.TITLE_DISCOUNT * discounts + (ids.some(inCompany) ? 0 : tuning.ALONE_COST);
      return ids.length ? [[Math.round(cost * 10), unlikeness(typo, guess), -ids.length, guess]] : [];
    });
    return inOrder(options)[0]?.at(-1) ?? typo;
  }

  /** Other spellings for some of the suspect words, by the words as typed. */
  return (query, suspects) => {
    const typos = suspects.filter((word) => !word.isPage && !lexicon.isUnspaced(word.text));
    if (!typos.length || typos.length > tuning.MOST_TYPOS) return new Map();
    const known = query.needed.filter((word) => !suspects.includes(word));
    const company = known.map((word) => new Map([...find(word.terms), ...library.findBegun(word)]));
    const choices = typos.map((word) => [word.text, choose(word.text, guesses(word, query.isQuestion), company)]);
    return new Map(choices.filter(([typo, choice]) => choice !== typo));
  };
};
