"""Finding the rule that each change means, and where it lands in each edition."""
