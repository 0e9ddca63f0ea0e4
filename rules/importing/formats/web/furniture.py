"""What surrounds a page's text without being part of it."""

import re

from rules.importing.formats.web.tree import Tag

_TAGS = frozenset(
    {"script", "style", "template", "noscript", "title", "nav", "svg", "iframe", "object", "canvas"}
    | {"select", "textarea", "dialog", "video", "audio", "rt", "rp", "xml"}
)
_ROLES = frozenset({"navigation", "banner", "contentinfo", "search", "doc-toc", "dialog"})
_NAME = re.compile(
    r"toc|table-of-contents|msotoc\w+|nav|navbar|navigation|breadcrumbs?|skip-link|headerlink"
    r"|anchor-?link|hash-link|mw-editsection|site-(?:header|footer)|cookie-(?:banner|notice)"
    r"|sr-only|visually-hidden|screen-reader-text"
)
_HIDDEN = re.compile(r"display:\s*+none|visibility:\s*+hidden", re.IGNORECASE)
_WHOLE = frozenset({"html", "body", "main", "article", "h1", "h2", "h3", "h4", "h5", "h6"})


def is_furniture(tag: Tag) -> bool:
    if tag.name in _TAGS:
        return True
    if not tag.attributes or tag.name in _WHOLE:
        return False
    if "hidden" in tag.attributes or tag.attribute("role") in _ROLES:
        return True
    # A forum's spoiler is hidden only until it is pressed.
    names = f"{tag.attribute('class')} {tag.attribute('id')}".lower()
    if _HIDDEN.search(tag.attribute("style")) and "spoiler" not in names:
        return True
    # A game's own section on navigation has that for its id, but not for its class.
    own = tag.attribute("class").lower().split()
    return tag.attribute("id") == "toc" or any(map(_NAME.fullmatch, own))
