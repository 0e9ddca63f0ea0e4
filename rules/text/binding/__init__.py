"""Working out where one change lands in one text, and what it writes there."""
