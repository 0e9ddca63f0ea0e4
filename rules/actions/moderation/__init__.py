"""Reporting, and what moderators do about it."""
