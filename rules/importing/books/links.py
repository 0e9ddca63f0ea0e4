"""Links within a book, pointed at the rules that they lead to."""

import re
from collections import Counter
from pathlib import PurePosixPath
from urllib.parse import unquote

from rules.importing.books.chapters import Chapter
from rules.importing.code import ProsePattern
from rules.importing.inline import DESTINATION, LINK_TEXT
from rules.text.citing.names import exact_key

_LINK = ProsePattern(rf"(?<![\\!])\[(?P<text>{LINK_TEXT})\]{DESTINATION}")
_EXTERNAL = re.compile(r"https?://|mailto:", re.IGNORECASE)
_NOT_IN_SLUG = re.compile(r"[^\w\- ]")


class Links:
    def __init__(self, chapters: list[Chapter]) -> None:
        self.dead: list[str] = []
        self._anchors: list[dict[str, int]] = []
        self._anywhere: dict[str, int] = {}
        self._files: dict[str, int] = {}
        start = 0
        for index, chapter in enumerate(chapters):
            path = chapter.document.path
            self._files.setdefault(path.stem, index)
            self._files.setdefault(f"{path.parent.name}/{path.stem}", index)
            self._anchors.append(_anchors_of(chapter, start))
            start += len(chapter.sections)
        for anchors in reversed(self._anchors):
            self._anywhere.update(anchors)

    def rewrite(self, markdown: str, chapter: int) -> str:
        """Point links at `#rule-N`. One that leads nowhere becomes its text."""
        if "](" not in markdown:
            return markdown
        return _LINK.sub(lambda link: self._rewrite(link, chapter), markdown)

    def _rewrite(self, link: re.Match[str], chapter: int) -> str:
        text, target = link["text"], link["target"].strip("<>")
        if _EXTERNAL.match(target):
            address = target.replace(" ", "%20").replace("(", "%28").replace(")", "%29")
            return f"[{text}]({address})"
        rule = self._find(unquote(target), chapter)
        if rule is not None:
            return f"[{text}](#rule-{rule})"
        # Brackets and then words in parentheses, such as "[2](or more)", were never a link.
        if " " in target and "#" not in target and ".md" not in target:
            return f"\\[{text}\\]({target})"
        self.dead.append(target)
        return text

    def _find(self, target: str, chapter: int) -> int | None:
        file, _, anchor = target.partition("#")
        places = [self._anchors[chapter], self._anywhere]
        if file:
            path = PurePosixPath(file)
            index = self._files.get(f"{path.parent.name}/{path.stem}", self._files.get(path.stem))
            places = [] if index is None else [self._anchors[index]]
        keys = (anchor, anchor.lower(), exact_key(anchor))
        return next((place[key] for place in places for key in keys if key in place), None)


def _anchors_of(chapter: Chapter, start: int) -> dict[str, int]:
    """Stated ids come first, then the ones that GitHub makes up, then looser spellings."""
    numbered = list(enumerate(chapter.sections, start))
    anchors = {anchor: rule for rule, section in reversed(numbered) for anchor in section.anchors}
    seen: Counter[str] = Counter()
    for rule, section in numbered:
        if slug := _NOT_IN_SLUG.sub("", section.heading.lower()).replace(" ", "-"):
            anchors.setdefault(f"{slug}-{seen[slug]}" if seen[slug] else slug, rule)
            seen[slug] += 1
    for rule, section in numbered:
        for name in filter(None, (section.heading, section.title, section.number)):
            anchors.setdefault(exact_key(name), rule)
    if numbered:
        anchors[""] = start
    return anchors
