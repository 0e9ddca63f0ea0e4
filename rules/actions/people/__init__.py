"""Accounts, groups and who belongs to them."""
