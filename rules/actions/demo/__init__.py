"""The demo that a new site starts with."""
