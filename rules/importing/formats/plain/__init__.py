"""Books in plain text, whose structure shows only in how the lines fall."""
