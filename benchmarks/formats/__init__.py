"""How faithfully, and at what cost, each file format is read."""
