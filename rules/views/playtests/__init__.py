"""Voting, reporting playtests, and feedback on events."""
