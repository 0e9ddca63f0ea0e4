import json

import pytest
from django.core.management import call_command

from rules.importing.formats.word.reader import read_docx
from rules.models import Picture
from rules.tests.importing.formats.files import OFFICE, docx, outline, paragraph, png

STYLES = """
<w:style w:type="paragraph" w:styleId="berschrift1"><w:name w:val="heading 1"/>
  <w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr></w:style>
<w:style w:type="paragraph" w:styleId="Own"><w:basedOn w:val="berschrift1"/></w:style>
<w:style w:type="paragraph" w:styleId="Big"><w:rPr><w:sz w:val="36"/></w:rPr></w:style>
"""


def definition(key, *levels):
    listed = "".join(
        f'<w:lvl w:ilvl="{depth}"><w:numFmt w:val="{kind}"/><w:lvlText w:val="{text}"/></w:lvl>'
        for depth, (kind, text) in enumerate(levels)
    )
    return (
        f'<w:abstractNum w:abstractNumId="{key}">{listed}</w:abstractNum>'
        f'<w:num w:numId="{key}"><w:abstractNumId w:val="{key}"/></w:num>'
    )


NUMBERING = (
    definition(1, ("decimal", "%1."), ("decimal", "%1.%2"), ("lowerLetter", "(%3)"))
    + definition(2, ("decimal", "%1."), ("bullet", "\uf0b7"))
    + '<w:num w:numId="3"><w:abstractNumId w:val="2"/><w:lvlOverride w:ilvl="0">'
    '<w:startOverride w:val="1"/></w:lvlOverride></w:num>'
)


def markdown(body, **parts):
    return read_docx(docx(body, styles=STYLES, numbering=NUMBERING, **parts), "a", True).markdown


def test_automatic_numbers_become_rule_numbers(tmp_path):
    body = (
        paragraph("Wind 3", "TOC1")
        + paragraph("Wind", "berschrift1")
        + paragraph("It blows.", listed=(1, 1))
        + paragraph("It may:", listed=(1, 1))
        + paragraph("veer", listed=(1, 2))
        + paragraph("Tide", "Own")
        + paragraph("It turns.", listed=(1, 1))
    )
    styles = STYLES.replace("<w:numPr>", '<w:outlineLvl w:val="0"/><w:numPr>')
    assert outline(tmp_path, "book.doc", docx(body, styles=styles, numbering=NUMBERING)) == [
        (0, "1", "Wind", ""),
        (1, "1.1", "", "It blows."),
        (1, "1.2", "", "It may:\n\n- (a) veer"),
        (0, "2", "Tide", ""),
        (1, "2.1", "", "It turns."),
    ]


def test_a_list_goes_on_after_a_paragraph_unless_it_restarts():
    lists = [(2, 0), (2, 1), None, (2, 0), None, (3, 0)]
    body = "".join(paragraph("Row.", listed=listed) for listed in lists)
    assert markdown(body) == "1. Row.\n    - Row.\n\nRow.\n\n2. Row.\n\nRow.\n\n1. Row.\n"


def test_without_heading_styles_size_and_weight_tell():
    text = paragraph("It blows from the west all day.")
    body = paragraph("Wind", "Big") + text + paragraph("Gusts", look="<w:b/>") + text
    assert markdown(body).split("\n\n")[::2] == ["# Wind", "## Gusts"]


def test_tables_pages_footnotes_and_struck_words_are_kept():
    def row(look, *texts):
        return f"<w:tr>{''.join(f'<w:tc>{paragraph(t, look=look)}</w:tc>' for t in texts)}</w:tr>"

    body = (
        f"<w:tbl>{row('<w:b/>', 'd6', 'Wind')}{row('', '1', 'Calm')}</w:tbl>"
        "<w:p><w:r><w:lastRenderedPageBreak/><w:t>Row.</w:t></w:r>"
        '<w:r><w:footnoteReference w:id="2"/></w:r></w:p>' + paragraph("Old.", look="<w:strike/>")
    )
    assert markdown(
        body, footnotes=f'<w:footnote w:id="2">{paragraph("Or sail.")}</w:footnote>'
    ) == (
        "<!-- page 1 -->\n| d6 | Wind |\n| --- | --- |\n| 1 | Calm |\n\n"
        "<!-- page 2 -->\nRow.[^foot2]\n\n~~Old.~~\n\n[^foot2]: Or sail.\n"
    )


def test_a_page_that_starts_in_a_row_is_counted_once():
    cell = "<w:tc><w:p><w:r><w:lastRenderedPageBreak/><w:t>Row</w:t></w:r></w:p></w:tc>"
    text = markdown(f"<w:tbl><w:tr>{cell * 3}</w:tr></w:tbl>{paragraph('Tack.')}")
    assert "page 2" in text
    assert "page 3" not in text


def illustrated(text, picture, link='Target="media/a.png"'):
    body = (
        f'{paragraph(text)}<w:p><w:r><w:pict><v:imagedata xmlns:v="urn:schemas-microsoft-com:vml" '
        f'xmlns:r="{OFFICE}" r:id="r1"/></w:pict></w:r></w:p>'
    )
    links = (
        '<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">'
        f'<Relationship Id="r1" Type="{OFFICE}/image" {link}/></Relationships>'
    )
    return docx(body, {"word/_rels/document.xml.rels": links, "word/media/a.png": picture})


@pytest.mark.parametrize("link", ['Target="media/a.png"', 'Target="gone.png"'])
def test_a_picture_that_cannot_be_read_raises_a_doubt(link):
    converted = read_docx(illustrated("Row.", b"not a picture", link), "a.docx", False)
    assert (converted.pictures, len(converted.doubts)) == ((), 1)


@pytest.mark.django_db
def test_the_command_imports_a_word_sheet_with_its_picture(tmp_path, capsys):
    path = tmp_path / "errata.docx"
    path.write_bytes(illustrated("Tacking (p.4RB): Replace the last paragraph with:", png()))
    call_command("import_sheet", str(path), "--game", "kites", "--official", "--json")
    [entry] = json.loads(capsys.readouterr().out)["entries"]
    assert Picture.objects.get().digest in json.dumps(entry["changes"])
