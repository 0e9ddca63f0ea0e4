"""Structured things as Markdown, so that two of them can be compared word by word."""

import re
from collections.abc import Iterable, Iterator

from django.utils.translation import gettext as _

from rules.text.entries import Example, Question

_MARKDOWN_MARK = re.compile(r"[!-/:-@\[-`{-~]")


def literal(text: str) -> str:
    return _MARKDOWN_MARK.sub(r"\\\g<0>", text)


def joined(texts: Iterable[str]) -> str:
    return "\n\n".join(filter(None, texts))


def bulleted(lines: Iterable[str]) -> str:
    return "\n".join(f"- {literal(line)}" for line in lines)


def questions_text(questions: Iterable[Question]) -> str:
    q, a = _("Q:"), _("A:")
    return joined(f"**{q}** {each.question}\n\n**{a}** {each.answer}" for each in questions)


def examples_text(examples: Iterable[Example]) -> str:
    return joined(text for example in examples for text in _example(example))


def _example(example: Example) -> Iterator[str]:
    yield f"**{literal(example.title or _('Example'))}**"
    if example.before is not None:
        yield from (f"*{_('As printed')}*", example.before, f"*{_('With this change')}*")
    yield example.after
