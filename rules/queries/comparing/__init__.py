"""What differs: between two readings or two editions, and in one rule through every edition."""
