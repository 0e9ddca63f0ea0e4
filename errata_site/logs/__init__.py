"""What the site writes to standard output and standard error."""
