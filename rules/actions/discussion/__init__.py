"""Writing in threads."""
