"""A game file: one game's public content, as a document that any later release can read."""
