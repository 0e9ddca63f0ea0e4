"""A private book's words go public only as far as their author means them to."""

import pytest

from rules.models import EntryRevision
from rules.tests.builders import add_book

TEXT = """A boat turns up to 2 points. It then loses 1 speed for each point.

> **Example:** Ada turns twice. Her boat slows to a crawl near the buoy.

| Wind | Points that a boat may turn |
| --- | --- |
| Calm | None at all until the next round |
| Gale | As many as the helm can pay for |

**Luffing.** A boat may point into the wind. It stops there until it is pushed.

- Sails are set first. Nobody may change them later.
- Oars come last."""


def edited(open_page, old, new, *, private=True):
    add_book(f"## Tacking\n\n{TEXT}", group="club" if private else None, private=private)
    page = open_page(f"rules/tacking{'--club' if private else ''}/change/")
    assert old in page.fields["r0-text"]
    return page.type(text=page.fields["r0-text"].replace(old, new))


@pytest.mark.parametrize(("old", "new"), [("twice", "once"), ("Wind", "Air"), ("Luff", "Huff")])
def test_repeating_untouched_text_needs_save_anyway(open_page, old, new):
    stopped = edited(open_page, old, new).press()
    assert "that you didn't alter" in stopped.text
    assert not EntryRevision.objects.exists()
    stopped.anyway()
    assert EntryRevision.objects.exists()


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("2 points", "3 points"),
        ("None at all", "One"),
        ("may point", "must point"),
        ("set first", "set second"),
        ("come last.", "come last. Sails are set first, as ever, and then the anchor is weighed."),
    ],
)
def test_publishing_only_what_was_touched_needs_no_warning(open_page, old, new):
    edited(open_page, old, new).save()
    assert EntryRevision.objects.exists()


def test_a_public_book_has_nothing_to_give_away(open_page):
    assert "didn't alter" not in edited(open_page, "Wind", "Air", private=False).preview().text
