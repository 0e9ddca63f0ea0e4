"""Pictures, icons and thumbnails, re-encoded so that only their pixels are kept."""

import hashlib
import re
from io import BytesIO

from PIL import Image, ImageOps, ImageStat

from rules.errors import InputError
from rules.importing.decoding import MEGABYTE
from rules.importing.drafts import DraftPicture

MAX_PICTURE_BYTES = 20 * MEGABYTE
MAX_PIXELS = 50_000_000
MAX_SIDE = 2000
ICON_SIDE = 128
THUMBNAIL_BYTES = 3000


_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP")
_HEIC = re.compile(rb"....ftyp(?:hei[cxms]|hev[cx]|m[is]f1)", re.DOTALL)
_THUMBNAIL_STEPS = ((224, 70), (144, 70), (144, 40), (112, 40), (72, 40), (48, 20))
_PALEST_INK = 225
_DARK_GROUND = "#211f1b"
_START_OF_SCAN, _END_OF_IMAGE = b"\xff\xda", b"\xff\xd9"


def encode_picture(data: bytes, name: str, side: int = MAX_SIDE) -> DraftPicture:
    """Photographs stay JPEG and the rest become PNG. Encoding the result changes nothing."""
    image, photograph = _decode(data, name)
    image.thumbnail((side, side))
    output = BytesIO()
    if photograph:
        image.save(output, "JPEG", quality=85)
    else:
        image.save(output, "PNG")
    encoded = output.getvalue()
    if photograph and _is_encoded_like(data, encoded):
        encoded = data
    content_type = "image/jpeg" if photograph else "image/png"
    return DraftPicture(hashlib.sha256(encoded).hexdigest(), content_type, *image.size, encoded)


def encode_icon(data: bytes, name: str) -> DraftPicture:
    """Small, without its transparent margin, and legible on a pale ground."""
    image = _decode(data, name)[0].convert("RGBA")
    if (drawn := image.getbbox()) is None:
        raise InputError(f"“{name}” is wholly transparent. Choose a picture of the symbol.")
    image = image.crop(drawn)
    image.thumbnail((3 * ICON_SIDE, ICON_SIDE))
    if ImageStat.Stat(image.convert("L"), image.getchannel("A")).mean[0] > _PALEST_INK:
        image = Image.alpha_composite(Image.new("RGBA", image.size, _DARK_GROUND), image)
    output = BytesIO()
    image.save(output, "PNG")
    return encode_picture(output.getvalue(), name)


def encode_thumbnail(data: bytes) -> bytes:
    """A stored picture as a WebP of a few kilobytes: as sharp as fits in that."""
    image = _decode(data, "")[0]
    for side, quality in _THUMBNAIL_STEPS:
        image.thumbnail((side, side))
        output = BytesIO()
        image.save(output, "WEBP", quality=quality, alpha_quality=quality)
        if output.tell() <= THUMBNAIL_BYTES:
            break
    return output.getvalue()


def _decode(data: bytes, name: str) -> tuple[Image.Image, bool]:
    too_large = InputError(
        f"“{name}” is too large: a picture may have {MAX_PICTURE_BYTES // MEGABYTE} MB and "
        f"{MAX_PIXELS // 1_000_000} million pixels. Scale it down."
    )
    if len(data) > MAX_PICTURE_BYTES:
        raise too_large
    try:
        with Image.open(BytesIO(data), formats=_FORMATS) as source:
            if source.width * source.height > MAX_PIXELS:
                raise too_large
            photograph = source.format in ("JPEG", "MPO")
            # A JPEG can be decoded at a fraction of its size, in a fraction of the memory.
            source.draft(None, (MAX_SIDE, MAX_SIDE))
            upright = ImageOps.exif_transpose(source)
            image = upright.convert("RGBA" if upright.has_transparency_data else "RGB")
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError, EOFError):
        raise InputError(f"“{name}” is {_kind(data)}. Save it as a PNG or JPEG picture.") from None
    image.thumbnail((MAX_SIDE, MAX_SIDE))
    image.info.clear()
    return image, photograph


def _kind(unread: bytes) -> str:
    if _HEIC.match(unread):
        return "a HEIC photograph, which most browsers can't show"
    return "an SVG drawing, which can hold scripts" if b"<svg" in unread[:2000] else "unreadable"


def _is_encoded_like(data: bytes, encoded: bytes) -> bool:
    """Whether a JPEG has our own header and nothing after its pixels.

    JPEG loses a little each time, so an exported picture would otherwise come back as a new one.
    """
    header = encoded[: encoded.index(_START_OF_SCAN) + len(_START_OF_SCAN)]
    scan = data[len(header) :].replace(b"\xff\x00", b"")
    return data.startswith(header) and scan.count(b"\xff") == 1 and scan.endswith(_END_OF_IMAGE)
