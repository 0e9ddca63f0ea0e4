"""Suggesting an entry or a wording, and answering a suggestion."""
