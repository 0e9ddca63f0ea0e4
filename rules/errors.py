class InputError(Exception):
    """Something a person gave us can't be used. The message names the cause and what to do."""
