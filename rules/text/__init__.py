"""Rules text as pure values: blocks, addresses, the resolver, diffs and ranking. No Django."""
