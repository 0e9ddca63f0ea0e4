"""Reading threads, and what they are about."""
