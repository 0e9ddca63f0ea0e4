"""The names and numbers by which people point at rules."""
