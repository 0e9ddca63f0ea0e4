"""Taking down and putting back, and the notice that stands where something was."""
