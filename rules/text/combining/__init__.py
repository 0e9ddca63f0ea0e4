"""The steps by which the resolver puts several changes together."""
