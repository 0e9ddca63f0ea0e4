"""Frozen packet versions: what a snapshot holds, and how it is read back."""
