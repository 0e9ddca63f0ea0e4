"""Filling a site. This runs in a process of its own, since it needs Django on that site."""
