"""Taking things down, putting them back, and keeping them down meanwhile."""
