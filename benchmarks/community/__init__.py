"""A site that a whole community uses, against one that a club uses."""
