"""Suggesting, and answering suggestions."""
