"""Binding changes from one edition to another, and what their authors then decide."""
