"""Reading votes, playtest reports and feedback on events."""
