"""Pictures in rule text, and a game's icons."""
