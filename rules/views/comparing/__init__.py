"""Pages that set rules against each other: editions, a rule's history, rulesets and packets."""
