"""The entry editor: one form for the entry, and one for each change, question and example."""
