"""Putting a packet together, before and between its versions."""
