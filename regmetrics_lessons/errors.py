"""The error for input that its owner can put right."""


class InputError(ValueError):
    """Names the cause and the fix. The command line prints it without a traceback."""
