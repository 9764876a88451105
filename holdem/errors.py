"""The errors that are the input's fault. Their messages are written for the user."""


class FeltedError(Exception):
    """A file could not be read or written, or a job could not be done. Exit status 1."""


class UsageError(FeltedError, ValueError):
    """An argument makes no sense, such as a bad range or an unknown bot. Exit status 2."""
