"""What one line says to do: "Tacking (p. 20): delete the last sentence".

`openings` is the way in. It reads a citation, and has `clauses` read a `Clause` (`clause`) after
it, with `insertions`, `replacements` and `described_values` for the longer kinds. `levels`,
`second_names` and `stats` settle which name is the rule and which a part of it. `leftovers`,
`loose_names` and `misgivings` raise doubts. `sequels` reads the rest of the line, and `struck`
wording that shows its own change.
"""
