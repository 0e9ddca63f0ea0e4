"""Importing a post in the browser: a private draft, its review, and confirming it."""
