"""The last step: parts become sections, mods and entries.

Where the author used no markers, `guessing` supplies them, with `headings` and `governing`.
`outline` then puts each part in its holder (`holders`): `settling` makes an item's changes, `texts`
its Markdown, and `titles` a title that it lacks. `strays` and `overlaps` raise doubts.
"""
