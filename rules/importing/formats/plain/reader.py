"""Plain text in, Markdown out."""

import re

from rules.importing.formats.contents import without_contents
from rules.importing.formats.plain.headings import mark_headings
from rules.importing.formats.plain.pages import mark_pages
from rules.importing.formats.plain.paragraphs import join_paragraphs
from rules.importing.formats.plain.tables import mark_tables
from rules.importing.front_matter import split_front_matter

_MARKED_HEADING = re.compile(r"\A\s*+# \S|^#{2,6} \S|(?<=\n\n)# [^a-z\s]", re.MULTILINE)
_HASH = re.compile(r"^ *+#", re.MULTILINE)


def read_plain(text: str) -> str:
    """Form feeds in `text` part its pages. Text with Markdown's own marks is left as it is."""
    text = mark_pages(text)
    if _MARKED_HEADING.search(text) or split_front_matter(text)[0]:
        return text
    lines = mark_tables(_HASH.sub(r"\\#", without_contents(text)).split("\n"))
    return mark_headings("\n".join(join_paragraphs(lines)), spaced=False)
