"""Carrying a change from the text that it was written for to another printing of that text."""
