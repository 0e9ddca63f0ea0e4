"""Matching a new edition to the last: storing that, correcting it, and publishing it."""
