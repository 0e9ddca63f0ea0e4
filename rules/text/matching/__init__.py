"""Which rule of an older edition each rule of a newer one continues.

`pair_rules` says what became of every rule, and `identities` reduces that to who keeps which
identity. `fate_of_pairs` labels pairs that are already settled, such as stored or corrected ones,
without matching again.
"""

from rules.text.matching.engine import pair_rules
from rules.text.matching.fates import fate_of_pairs
from rules.text.matching.values import DOUBTFUL, Fate, Pairing, identities

__all__ = [
    "DOUBTFUL",
    "Fate",
    "Pairing",
    "fate_of_pairs",
    "identities",
    "pair_rules",
]
