"""Writing and editing entries."""
