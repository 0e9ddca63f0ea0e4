"""The first step: lines become chunks, which are paragraphs, list items, headings and tables.

`tidying` and `noise` take out what copying left in. `chunks` gathers the rest, joining `wraps` and
rebuilding tables (`grids`, `columns`). `markers` reads what a chunk says that it is, and `signs`
what it looks like.
"""
