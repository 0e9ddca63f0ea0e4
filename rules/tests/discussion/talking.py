"""Threads for tests, begun by the real action."""

from rules.actions.discussion.threads import WHOLE, start_thread
from rules.models import Game
from rules.queries.discussion.subjects import rule_subject
from rules.queries.games import find_rule
from rules.queries.in_force import rules_in_force
from rules.text.rulesets import Ruleset


def on_rule(actor, slug, text="Too harsh.", pointer=WHOLE, *, game="demo", ruleset="", **options):
    reading = rules_in_force(actor, Game.objects.get(slug=game), Ruleset.from_query(ruleset))
    subject = rule_subject(reading, find_rule(reading, slug))
    return start_thread(actor, subject, text, pointer, **options)


def counts_beside(response):
    """The numbers drawn beside a page's paragraphs, by the paragraph's id."""
    blocks = response.text.split('<div class="block" id="')[1:]
    return {
        block.partition('"')[0]: int(block.partition('data-count="')[2].partition('"')[0])
        for block in blocks
        if 'class="talk"' in block
    }
