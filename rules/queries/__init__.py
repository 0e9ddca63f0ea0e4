"""Reads. Each takes the viewer and returns only what they may see."""
