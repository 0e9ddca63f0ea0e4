"""Turning what an author typed into changes."""
