"""Inboxes, watches and feeds."""
