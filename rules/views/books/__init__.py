"""Adding a game, and keeping its books."""
