"""How well sheets in other publishers' styles are read."""
