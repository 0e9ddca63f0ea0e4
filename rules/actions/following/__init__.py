"""Watching, the news of sheets and packets, and e-mailing notices."""
