"""Every number that decides what is found, and in what order. Offline search is sent them all."""

LONGEST_QUERY = 200
MOST_WORDS = 16
LONGEST_WORD = 60

# A word's worth is its rarity among this many rules, whatever the size of the book.
NOMINAL_RULES = 2000
# For a word at each level, from a mention to a title.
STRENGTHS = (1, 1.3, 1.9, 2.2)
BEGUN_SHARE = 0.5
ANCESTOR_STRENGTH = 1.5
# A question finds the rules that have this much of what the best one has.
ENOUGH = 0.5

# So many rules are read closely, for repeats, titles, nearness and phrases.
SHORTLIST = 40
TYPICAL_LENGTH = 120
SATURATION = 1.2
LENGTH_SHARE = 0.6
TITLE_WEIGHT = 1.5
PASSAGE_WEIGHT = 0.5
PHRASE_WEIGHT = 0.4
PHRASE_WEIGHT_PER_WORD = 0.3
# Words this many tokens apart, or fewer, are read together.
NEAR = 12
GAP_COST = 0.01

# How well a query names a title, beside the share of it that was typed.
FIT_EXACT = 3
FIT_UNQUALIFIED = 2.5
FIT_INFLECTED = 2
FIT_BEGUN = 0.5
FIT_BEGUN_BY_LENGTH = 0.2
FIT_BEGUN_WORD = 0.9

MOST_TYPOS = 4
MOST_GUESSES = 12
# The shortest words that may have each kind of mistake.
ONE_SLIP_FROM = 3
TWO_SLIPS_FROM = 6
TWO_SLIPS_IN_A_QUESTION_FROM = 8
UNFINISHED_WITH_A_SLIP_FROM = 5
# Costs of a respelling, in slips of the finger.
FIRST_LETTER_COST = 0.3
UNFINISHED_COST = 1.1
RUN_TOGETHER_COST = 1.6
UNFINISHED_WITH_A_SLIP_COST = 1.7
ALONE_COST = 0.8
TITLE_DISCOUNT = 0.4

SNIPPET_LENGTH = 170
SNIPPET_LEAD = 50
