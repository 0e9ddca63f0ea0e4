"""The few things that every part of a Word file has in common."""

from xml.etree.ElementTree import Element

NAMESPACE = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
W = f"{{{NAMESPACE}}}"


def value(parent: Element, name: str) -> str:
    child = parent.find(f"{W}{name}")
    return "" if child is None else child.get(f"{W}val", "")


def integer(text: str) -> int:
    return int(text) if text.isdecimal() and len(text) < 7 else 0
