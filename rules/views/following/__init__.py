"""The inbox, watching, unsubscribing and feeds."""
