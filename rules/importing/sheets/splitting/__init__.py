"""The second step: chunks become `parts`, each a heading, marker or item with the text under it.

`run_ons` first cuts lines that hold several items. The `splitter` then moves a `cursor` over the
chunks, and asks what each one opens: `items`, `asides` (with `questions` and `appendix`), `pairs`,
`errata_tables` or an `exact` change. `quotations` finds where new wording ends.
"""
