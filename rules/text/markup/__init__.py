"""Canonical Markdown as safe HTML: plain, with changed words marked, or as a diff.

A block is parsed to a small tree (`tree`, `parsing`, `inline`). Marks and diffs are made on that
tree (`comparing`) and only then is it written out (`writing`), so they can't break formatting.
"""

from rules.text.markup.rendering import (
    RenderedBlock,
    render,
    render_diff,
    render_sides,
    render_spans,
)

__all__ = ["RenderedBlock", "render", "render_diff", "render_sides", "render_spans"]
