"""Small files of each format, made in memory."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from PIL import Image

from rules.importing.books import read_book
from rules.importing.formats.word.xml import NAMESPACE

OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def outline(folder, name, content):
    path = folder / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return [(rule.depth, rule.number, rule.title, rule.text) for rule in read_book([path]).rules]


def png():
    saved = BytesIO()
    Image.new("RGB", (6, 4), "teal").save(saved, "PNG")
    return saved.getvalue()


def zipped(members):
    saved = BytesIO()
    with ZipFile(saved, "w", ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return saved.getvalue()


def docx(body, members=None, **parts):
    parts["document"] = f"<w:body>{body}</w:body>"
    xml = {
        f"word/{name}.xml": f'<w:{name} xmlns:w="{NAMESPACE}">{content}</w:{name}>'
        for name, content in parts.items()
    }
    return zipped(xml | (members or {}))


def paragraph(text, style="", look="", listed=None):
    own = f'<w:pStyle w:val="{style}"/>' if style else ""
    if listed:
        own += f'<w:numPr><w:ilvl w:val="{listed[1]}"/><w:numId w:val="{listed[0]}"/></w:numPr>'
    return f"<w:p><w:pPr>{own}</w:pPr><w:r><w:rPr>{look}</w:rPr><w:t>{text}</w:t></w:r></w:p>"
