"""Correcting typos, to words of the rules in force alone."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence

from rapidfuzz import process
from rapidfuzz.distance import OSA, Indel

from rules.text.search import tuning
from rules.text.search.documents import Level
from rules.text.search.library import Found, Library
from rules.text.search.query import Probe, Query, Word
from rules.text.search.tokens import is_unspaced, plainer


def correct(query: Query, suspects: Sequence[Word], library: Library) -> str | None:
    """The query with its suspect words respelled, or None if there is nothing to offer."""
    typos = [word for word in suspects if not word.is_page and not is_unspaced(word.text)]
    if not 0 < len(typos) <= tuning.MOST_TYPOS:
        return None
    vocabularies = library.vocabularies()
    guesses = {word.text: _guesses(word, query, vocabularies) for word in typos}
    known = [word for word in query.needed if word not in suspects]
    spelled = {part for each in guesses.values() for guess in each for part in guess.split()}
    probes = [probe for word in known for probe in word.probes]
    found = library.find([*probes, *(Probe((part,)) for part in sorted(spelled))])
    company = [{key for probe in word.probes for key in found[probe]} for word in known]
    choices = {typo: _choose(typo, each, found, company) for typo, each in guesses.items()}
    corrections = {typo: choice for typo, choice in choices.items() if choice != typo}
    return query.reworded(corrections) if corrections else None


def _guesses(word: Word, query: Query, vocabularies: Sequence[Sequence[str]]) -> dict[str, float]:
    """The likeliest spellings, each with its cost in slips of the finger."""
    typo = word.text
    if not typo.isalpha() and any(map(str.isdigit, typo)):
        # Another number is another rule, not a better spelling.
        return {plain: cost for cost, plain in enumerate(plainer(typo))}
    # A question has words that no rule uses, and is answered without them.
    long = tuning.TWO_SLIPS_IN_A_QUESTION_FROM if query.is_question else tuning.TWO_SLIPS_FROM
    slips = (len(typo) >= tuning.ONE_SLIP_FROM) + (len(typo) >= long)
    guesses = [each for words in vocabularies for each in _near(word, slips, words)]
    for at in range(2, len(typo) - 2):
        halves = typo[:at], typo[at:]
        if all(any(_has(words, half) for words in vocabularies) for half in halves):
            guesses.append((tuning.RUN_TOGETHER_COST, " ".join(halves)))
    guesses.sort(key=lambda each: (each[0], Indel.normalized_distance(typo, each[1]), each[1]))
    costs: dict[str, float] = {}
    for cost, guess in guesses:
        if len(costs) < tuning.MOST_GUESSES:
            costs.setdefault(guess, cost)
    return costs


def _near(word: Word, slips: int, words: Sequence[str]) -> Iterator[tuple[float, str]]:
    typo = word.text
    for guess, cost, _ in process.extract_iter(
        typo, words, scorer=OSA.distance, score_cutoff=slips
    ):
        # The first letter is seldom the wrong one.
        if guess[0] == typo[0] or (cost == 1 and len(typo) > 3):
            yield cost + (0 if guess[0] == typo[0] else tuning.FIRST_LETTER_COST), guess
    if len(typo) >= tuning.ONE_SLIP_FROM:
        yield from ((tuning.UNFINISHED_COST, guess) for guess in _starting(words, typo))
    if word.begun and len(typo) >= tuning.UNFINISHED_WITH_A_SLIP_FROM:
        longer = _starting(words, typo[:2])
        for length in (len(typo), len(typo) + 1):
            starts = [guess[:length] for guess in longer]
            close = process.extract_iter(typo, starts, scorer=OSA.distance, score_cutoff=1)
            yield from ((tuning.UNFINISHED_WITH_A_SLIP_COST, longer[at]) for _, _, at in close)


def _starting(words: Sequence[str], prefix: str) -> Sequence[str]:
    return words[bisect_left(words, prefix) : bisect_left(words, f"{prefix}\U0010ffff")]


def _has(words: Sequence[str], word: str) -> bool:
    at = bisect_left(words, word)
    return word in words[at : at + 1]


def _choose(
    typo: str, guesses: Mapping[str, float], found: Mapping[Probe, Found], company: list[set[int]]
) -> str:
    """The cheapest guess in force. It helps to be in a title, or beside the query's other words."""
    options = []
    for guess, cost in guesses.items():
        first, *others = (found[Probe((part,))] for part in guess.split())
        if keys := set(first).intersection(*others):
            titled = {key for key in keys if first[key] == Level.TITLE}
            cost -= tuning.TITLE_DISCOUNT * (
                bool(titled) + bool(company and titled.intersection(*company))
            )
            cost += 0 if keys.intersection(*company) else tuning.ALONE_COST
            options.append(
                (round(cost, 1), Indel.normalized_distance(typo, guess), -len(keys), guess)
            )
    return min(options)[-1] if options else typo
