"""Verdicts as their authors go through them: sorted into a report, and counted for links."""
