"""The report on a sheet or a packet when the official text has changed, and its decisions."""
