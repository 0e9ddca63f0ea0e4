"""QR codes, for pages and for paper."""

# Beyond this, a code of the size that we print is too fine for a phone to read.
LONGEST_URL = 600


def qr_svg(url: str) -> str:
    """An `<svg>` that fills the width it is given, with its own white margin and no styles."""
    # Imported here, since the typesetter's subprocess loads this module and must start quickly.
    import segno

    code = segno.make_qr(url, error="m")
    svg: str = code.svg_inline(
        dark="#000", light="#fff", omitsize=True, svgclass="qr", lineclass=None
    )
    return svg.replace("<svg ", '<svg xmlns="http://www.w3.org/2000/svg" ', 1)
