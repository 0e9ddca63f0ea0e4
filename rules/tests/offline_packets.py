"""A packet with everything that a saved copy must carry."""

from rules.models import Game
from rules.tests.builders import add_sheet
from rules.tests.kites import add_kites, publish
from rules.tests.pictures import give_icon
from rules.tests.reusing import reused

HOSTILE = "</script><script>document.title='run'</script> <a href=\"/x\"> $& $1 <!--"
SIGNALS = f"""\
---
title: Signals
---

### Entry: Flags

Flags: New rule:

Wave {{gust}} twice. Type `{HOSTILE}` to give up.
"""
SCORING = {"bands": [{"from": 0, "win": 4, "loss": 3}, {"from": 10, "win": 17, "loss": 2}]}


@reused
def add_event(*, with_book=True, **details):
    add_kites(with_book=with_book)
    give_icon(Game.objects.get())
    add_sheet(SIGNALS, slug="signals", group="hill")
    return publish_event(**details)


def publish_event(code=None, **details):
    return publish(code, **{"sheets": ["club", "signals"], "scoring": SCORING} | details)
