"""The words that pages and the command share for what became of a rule."""

from django.utils.translation import gettext_lazy, ngettext

from rules.queries.comparing.folding import Alteration
from rules.text.matching import Fate

_FATES = {
    Fate.SAME: gettext_lazy("Unchanged"),
    Fate.MOVED: gettext_lazy("Moved"),
    Fate.REWORDED: gettext_lazy("Reworded"),
    Fate.SPLIT: gettext_lazy("Split"),
    Fate.MERGED: gettext_lazy("Merged"),
    Fate.ADDED: gettext_lazy("Added"),
    Fate.REMOVED: gettext_lazy("Removed"),
}


def fate_word(fate: Fate) -> str:
    return str(_FATES[fate])


def renumbering(run: Alteration) -> str:
    message = ngettext("%(old)s is now %(new)s", "%(old)s are now %(new)s", len(run.old))
    return message % {"old": run.old_numbers, "new": run.new_numbers}
