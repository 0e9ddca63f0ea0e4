"""What the people who write a sheet need to see of it."""
