"""Reviewing how an edition was matched to the last."""
