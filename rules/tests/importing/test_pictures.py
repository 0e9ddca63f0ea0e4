import base64
from io import BytesIO

import pytest
from PIL import Image

from rules.errors import InputError
from rules.importing.collecting import PictureCollector
from rules.importing.pictures import MAX_SIDE, THUMBNAIL_BYTES, encode_picture, encode_thumbnail


def picture(kind="PNG", size=(40, 20), mode="RGB", **options):
    output = BytesIO()
    Image.radial_gradient("L").resize(size).convert(mode).save(output, kind, **options)
    return output.getvalue()


@pytest.mark.parametrize(
    ("kind", "mode"),
    [
        ("PNG", "RGBA"),
        ("PNG", "P"),
        ("JPEG", "RGB"),
        ("JPEG", "CMYK"),
        ("GIF", "P"),
        ("WEBP", "RGB"),
    ],
)
def test_encoding_a_stored_picture_again_changes_nothing(kind, mode):
    once = encode_picture(picture(kind, mode=mode), "map")
    assert encode_picture(once.data, "map") == once


def test_a_photograph_is_turned_upright_and_loses_its_metadata():
    exif = Image.Exif()
    exif[0x0112], exif[0x010F] = 6, "SecretCam"
    stored = encode_picture(picture("JPEG", exif=exif, comment="SecretNote"), "table.jpg")
    assert (stored.width, stored.height, stored.content_type) == (20, 40, "image/jpeg")
    assert b"Secret" not in stored.data


def test_bytes_after_a_stored_picture_are_not_kept():
    stored = encode_picture(picture("JPEG"), "a.jpg")
    assert b"extra" not in encode_picture(stored.data + b"extra\xff\xd9", "a.jpg").data


def test_a_large_picture_is_scaled_down():
    assert encode_picture(picture(size=(MAX_SIDE * 2, 10)), "wide.png").width == MAX_SIDE


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"<svg></svg>", "SVG"), (b"", "unreadable"), (picture()[:80], "unreadable")],
)
def test_what_is_not_a_picture_is_refused(data, cause):
    with pytest.raises(InputError, match=cause):
        encode_picture(data, "map")


def test_too_many_pixels_are_refused():
    output = BytesIO()
    Image.new("1", (8000, 8000)).save(output, "PNG")
    with pytest.raises(InputError, match="Scale it down"):
        encode_picture(output.getvalue(), "poster.png")


@pytest.mark.parametrize(
    "target",
    [
        "sky map.png",
        "sky%20map.png",
        '<sky map.png> "Title"',
        "./sky%20map.png?raw=true",
        "data:image/png;base64," + base64.b64encode(picture()).decode(),
    ],
)
def test_local_and_embedded_pictures_are_brought_in(tmp_path, target):
    (tmp_path / "sky map.png").write_bytes(picture())
    collector = PictureCollector(tmp_path)
    text = collector.collect(f"See ![Map]({target}).")
    [stored] = collector.pictures
    assert text == f"See ![Map](/pictures/{stored.digest})."
    assert collector.collect(text) == text
    assert collector.problems == []


@pytest.mark.parametrize(
    ("target", "cause"),
    [
        ("gone.png", "wasn't found"),
        ("../outside.png", "outside"),
        ("link.png", "outside"),
        ("https://example.com/a.png", "nothing is downloaded"),
        ("data:image/png;base64,a", "damaged"),
    ],
)
def test_a_picture_that_cannot_be_brought_in_leaves_its_words(tmp_path, target, cause):
    (tmp_path / "outside.png").write_bytes(picture())
    (tmp_path / "book").mkdir()
    (tmp_path / "book/link.png").symlink_to(tmp_path / "outside.png")
    collector = PictureCollector(tmp_path / "book")
    assert collector.collect(f"![A map]({target})") == "A map"
    assert cause in collector.problems[0]
    assert collector.pictures == ()


def test_code_is_left_alone():
    text = "`![a](b.png)`\n\n```\n![a](b.png)\n```"
    assert PictureCollector(None).collect(text) == text


def test_a_thumbnail_fits_its_bytes_however_busy_and_keeps_its_shape_and_transparency():
    busy = BytesIO()
    bands = [Image.effect_noise((80, 40), 200).resize((640, 320)) for _ in "RGBA"]
    Image.merge("RGBA", bands).save(busy, "PNG")
    data = encode_thumbnail(busy.getvalue())
    small = Image.open(BytesIO(data))
    assert len(data) <= THUMBNAIL_BYTES
    assert (small.mode, small.width / small.height) == ("RGBA", 2)
