"""Forms for games, their books and their printed text."""
