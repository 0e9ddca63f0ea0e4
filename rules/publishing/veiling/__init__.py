"""Takedowns, applied to a published version as it is read. What it stores never changes."""
