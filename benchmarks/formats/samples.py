"""An invented book of any length, saved in each format."""

import random
import sys
from collections.abc import Callable
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import typst

# Each rule's title and paragraphs.
Rules = list[tuple[str, list[str]]]

_WORDS = "ship crew tide wind harbour cargo draw move roll spend the a each may must one two"
_WORD_NAMESPACE = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"


def invent(count: int) -> Rules:
    chance, words = random.Random(1), _WORDS.split()

    def phrase(length: int) -> str:
        return " ".join(chance.choices(words, k=length)).capitalize()

    return [(phrase(3).title(), [f"{phrase(40)}." for _ in range(3)]) for _ in range(count)]


def _fill(rules: Rules, heading: str, paragraph: str) -> str:
    return "".join(
        heading.format(title) + "".join(map(paragraph.format, texts)) for title, texts in rules
    )


def _docx(rules: Rules) -> bytes:
    run = "<w:r><w:t>{}</w:t></w:r>"
    heading = f'<w:p><w:pPr><w:pStyle w:val="Heading1"/></w:pPr>{run}</w:p>'
    body = _fill(rules, heading, f"<w:p>{run}</w:p>")
    document = f'<w:document xmlns:w="{_WORD_NAMESPACE}"><w:body>{body}</w:body></w:document>'
    saved = BytesIO()
    with ZipFile(saved, "w", ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", document)
    return saved.getvalue()


def _pdf(rules: Rules) -> bytes:
    source = '#set page(columns: 2, numbering: "1")\n' + _fill(rules, "= {}\n\n", "{}\n\n")
    return typst.compile(source.encode())


WRITERS: dict[str, Callable[[Rules], bytes]] = {
    "md": lambda rules: _fill(rules, "# {}\n\n", "{}\n\n").encode(),
    "txt": lambda rules: _fill(rules, "\n{}\n", "{}\n").encode(),
    "html": lambda rules: _fill(rules, "<h1>{}</h1>\n", "<p>{}</p>\n").encode(),
    "docx": _docx,
    "pdf": _pdf,
}

if __name__ == "__main__":
    target = Path(sys.argv[1])
    target.write_bytes(WRITERS[target.suffix[1:]](invent(int(sys.argv[2]))))
