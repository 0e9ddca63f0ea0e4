"""An invented rulebook, as Markdown and typeset in the styles that publishers use."""

import random
import re
from dataclasses import dataclass
from io import BytesIO

import typst

from rules.importing.formats.pdf import pdf_to_markdown

SUBJECTS = ["A ferry", "Each lighthouse keeper", "The harbourmaster", "An unescorted merchantman"]
VERBS = ["may immediately requisition", "must surrender", "cannot manoeuvre past", "inspects"]
OBJECTS = [
    "the northernmost anchorage",
    "one face-down provision card",
    "any neighbouring fortification",
    "two additional navigation markers",
    "a well-guarded warehouse",
]
ENDINGS = [
    "before reinforcements arrive",
    "unless the weather deteriorates",
    "as described in 2.1 and elsewhere",
    "during the administration phase",
    "if its line-of-sight is uninterrupted",
]
NAMES = ["Drift", "Salvage", "Fog Banks", "Tolls", "Night Sailing", "Convoys", "Repairs", "Tides"]
CHAPTERS = ["Setting Out", "Movement", "Trade and Tariffs", "Storms"]
TABLE = [["Roll", "Wind", "Speed", "Effect"]] + [
    [str(roll), wind, f"{roll + 2} knots", f"Lose {roll} crates"]
    for roll, wind in enumerate(["Calm", "Light breeze", "Gale", "Hurricane"], 1)
]

MIRRORED = """
#set page(header: context {
  let chapter = query(heading.where(level: 1)).filter(h => h.location().page() <= here().page())
  set text(8pt)
  if calc.even(here().page()) [#counter(page).display() #h(1em) FERRY WARS]
  else [#h(1fr) #chapter.last().body #h(1em) #counter(page).display()]
})"""
FOOTED = "#set page(footer: context [Ferry Wars, second printing #h(1fr) #counter(page).display()])"


@dataclass(frozen=True)
class Look:
    setup: str
    columns: int = 2
    sidebar: str = "fill: luma(230), inset: 8pt"
    front: str = ""


LOOKS = {
    "justified": Look(f"#set par(justify: true)\n#set text(10pt, hyphenate: true){MIRRORED}"),
    "ragged": Look(f"#set text(11pt)\n{FOOTED}", sidebar="stroke: 0.7pt, radius: 5pt, inset: 7pt"),
    "indented": Look(
        "#set par(justify: true, first-line-indent: 1.2em, spacing: 0.65em)\n"
        '#set page(paper: "us-letter", numbering: "– 1 –")',
        sidebar="stroke: (left: 2pt), inset: 7pt, above: 1em, below: 1em",
    ),
    "three columns": Look(
        f"#set par(justify: true)\n#set text(9pt)\n#set page(margin: 1.8cm)\n{FOOTED}", columns=3
    ),
    "one column": Look(f'#set page(paper: "a5")\n#set text(9pt)\n{FOOTED}', columns=1),
    "front matter": Look(
        f"#set par(justify: true)\n#set text(10pt)\n{FOOTED}",
        front="#page(footer: none, columns: 1)[]\n#page(footer: none, columns: 1, outline())\n"
        "#counter(page).update(1)",
    ),
}


def pdf(source):
    return typst.compile(source.encode(), ignore_system_fonts=True)


def saved(document):
    output = BytesIO()
    document.save(output)
    return output.getvalue()


def read(source):
    return pdf_to_markdown(pdf(source), "test.pdf")


def unpaged(converted):
    """The Markdown without its page marks, and with the paragraphs that they cut made whole."""
    markdown = re.sub(r"(?m)^<!-- page \d+ -->\n", "", converted.markdown)
    return re.sub(r"(?<=[^\n>])\n(?=[^\n|>-])(?! |\d\. )", " ", markdown).strip()


def prose(chance, sentences):
    parts = (SUBJECTS, VERBS, OBJECTS, ENDINGS)
    return " ".join(" ".join(map(chance.choice, parts)) + "." for _ in range(sentences))


def rulebook(look, seed=1):
    """Typst source with no bookmarks, and the Markdown that it should be read as."""
    source, markdown = zip(*_blocks(look, random.Random(seed)), strict=True)
    setup = f"#set heading(bookmarked: false)\n#set page(columns: {look.columns})\n{look.setup}"
    return "\n\n".join([setup, look.front, *source]), "\n\n".join(markdown)


def _blocks(look, chance):
    for chapter, title in enumerate(CHAPTERS, 1):
        yield f"= {chapter}\\. {title}", f"# {chapter}. {title}"
        for number, name in enumerate(chance.sample(NAMES, 6), 1):
            if number % 3 == 0:
                yield f"== About {name}", f"## About {name}"
            text = prose(chance, chance.randint(1, 6))
            yield f"*{chapter}.{number} {name}.* {text}", f"**{chapter}.{number} {name}.** {text}"
            yield _extra(look, chance)


def _extra(look, chance):
    text, kind = prose(chance, chance.randint(2, 4)), chance.randrange(6)
    if kind == 0:
        box = f"#block(width: 100%, breakable: false, {look.sidebar})[_Example:_ {text}]"
        return box, f"> *Example:* {text}"
    if kind == 1:
        items = "\n".join(f"- {prose(chance, 1)}" for _ in range(3))
        return items, items
    if kind == 2:
        return table(TABLE)
    return text, text


def table(rows, options=""):
    header, *body = rows
    cells = [f"[*{cell}*]" for cell in header] + [f"[{cell}]" for row in body for cell in row]
    lines = [header, ["---"] * len(header), *body]
    return (
        f"#table(columns: {len(header)}, {options} {', '.join(cells)})",
        "\n".join(f"| {' | '.join(line)} |" for line in lines),
    )
