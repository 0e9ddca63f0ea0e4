"""Forms for event packets."""
