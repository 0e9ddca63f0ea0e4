"""Writes. Each is one verb in one transaction, shared by views and commands."""
