"""Picture files and icons for tests."""

import struct
import zlib
from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from rules.access import OPERATOR
from rules.actions.pictures.icons import add_icon
from rules.importing.pictures import encode_icon


def picture_bytes(colour="navy", size=(40, 20), kind="PNG", **options):
    output = BytesIO()
    Image.new("RGB", size, colour).save(output, kind, **options)
    return output.getvalue()


def picture_file(data=None, name="kite.png"):
    return SimpleUploadedFile(name, data or picture_bytes())


def pixel_bomb(side):
    """A PNG that only claims its size: decoding it would fail in other words."""
    data = picture_bytes()
    header = b"IHDR" + struct.pack(">II", side, side) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


def give_icon(game, name="gust", label="a gust of wind", *, colour="navy", group=None):
    return add_icon(OPERATOR, game, group, name, label, encode_icon(picture_bytes(colour), name))
