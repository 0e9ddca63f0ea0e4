"""Reading with no signal: the copy that a service worker saves, and the one-file copy."""
