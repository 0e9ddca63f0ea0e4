"""HTML inside Markdown, where anything that isn't clearly a tag is the author's own text.

`fragments` rewrites it, from a forgiving `tree`. Whole pages are read by `formats.web`, which has
to parse and lay them out as a browser does. The two share `Element` and the writing of `tables`.
"""

from rules.importing.html.fragments import html_to_markdown

__all__ = ["html_to_markdown"]
