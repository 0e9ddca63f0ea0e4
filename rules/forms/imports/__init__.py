"""Pasting a post, correcting how it was read, and confirming it."""
