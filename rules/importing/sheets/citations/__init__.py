"""What some words point at: a page, a rule, a part of it, or quoted words.

A `scanner` takes phrases off the front of a line, and each reader here adds what it finds to a
`Target` (`targets`): `locators` reads pages and numbers, `names` titles, and `addresses` ordinals.
`phrases` puts them together inside an instruction. `vocabulary` holds the verbs that end a name.
"""
