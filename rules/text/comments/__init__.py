"""What a comment points at: words of a rule, and people."""
