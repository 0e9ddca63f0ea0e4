"""Searching the text in force."""
