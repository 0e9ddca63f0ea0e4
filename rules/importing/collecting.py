"""Finding the pictures that a text refers to, in its folder or embedded in it."""

import base64
import re
from pathlib import Path
from urllib.parse import unquote

from rules.errors import InputError
from rules.importing.code import ProsePattern
from rules.importing.decoding import read_bytes
from rules.importing.drafts import DraftPicture
from rules.importing.inline import DESTINATION, LINK_TEXT
from rules.importing.pictures import MAX_PICTURE_BYTES, encode_picture

_PICTURE = ProsePattern(rf"(?<!\\)!\[(?P<alt>{LINK_TEXT})\]{DESTINATION}")
_STORED = re.compile(r"/pictures/[0-9a-f]{64}")
_REMOTE = re.compile(r"[a-z][a-z0-9+.-]+:|//", re.IGNORECASE)


class PictureCollector:
    """Brings in the pictures of texts that were read from `folder`. It fetches nothing.

    A browser sends files without their folders, so `loose` pictures go by their names alone.
    """

    def __init__(self, folder: Path | None, *, loose: bool = False) -> None:
        self._loose = loose
        self.problems: list[str] = []
        self._folder = folder.resolve() if folder else None
        self._by_target: dict[str, DraftPicture | None] = {}

    @property
    def pictures(self) -> tuple[DraftPicture, ...]:
        found = {picture.digest: picture for picture in self._by_target.values() if picture}
        return tuple(found.values())

    def collect(self, markdown: str, base: Path | None = None) -> str:
        """Point each picture at `/pictures/<digest>`. Paths start from `base`, or the folder."""
        if "![" not in markdown:
            return markdown
        return _PICTURE.sub(lambda match: self._rewrite(match, base), markdown)

    def _rewrite(self, match: re.Match[str], base: Path | None) -> str:
        alt, target = " ".join(match["alt"].split()), match["target"].strip("<>")
        if _STORED.fullmatch(target):
            return f"![{alt}]({target})"
        key = f"{base} {target}"
        if key not in self._by_target:
            try:
                self._by_target[key] = self._load(target, base, alt)
            except InputError as error:
                self._by_target[key] = None
                self.problems.append(f"A picture was left out. {error}")
        picture = self._by_target[key]
        return f"![{alt}](/pictures/{picture.digest})" if picture else alt

    def _load(self, target: str, base: Path | None, alt: str) -> DraftPicture:
        if target.startswith("data:"):
            return encode_picture(_embedded_bytes(target), alt[:80] or "embedded picture")
        if _REMOTE.match(target):
            raise InputError(
                f"“{target}” is on another site, and nothing is downloaded. "
                "Save it beside the text and give its file name."
            )
        return encode_picture(read_bytes(self._locate(target, base), MAX_PICTURE_BYTES), target)

    def _locate(self, target: str, base: Path | None) -> Path:
        if self._folder is None:
            raise InputError(f"“{target}” didn't come with the text. Import it from a folder.")
        name = unquote(re.split("[?#]", target)[0]).replace("\\", "/")
        if self._loose:
            name = name.rpartition("/")[2]
        # As on a web site, a leading slash means the top of the folder.
        start = self._folder if name.startswith("/") else base or self._folder
        try:
            path = (start / name.lstrip("/")).resolve()
            if not path.is_relative_to(self._folder):
                raise InputError(f"“{target}” is outside the text's folder. Copy it in.")
            if path.is_file():
                return path
        except (OSError, ValueError, RuntimeError):
            pass
        raise InputError(f"“{target}” wasn't found. Check its name and folder.")


def _embedded_bytes(address: str) -> bytes:
    try:
        return base64.b64decode(unquote(address.partition(",")[2]))
    except ValueError:
        raise InputError("Its embedded data is damaged. Save it as a PNG or JPEG file.") from None
