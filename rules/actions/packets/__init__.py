"""Writes to event packets."""
