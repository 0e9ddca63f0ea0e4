"""How a book's rules have changed: between two editions, and one rule through them all."""
