"""An entry's wordings and statuses."""
