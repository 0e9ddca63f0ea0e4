"""What is taken down, what a takedown would reach, and who is told why."""
