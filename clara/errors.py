"""The one error that people see."""


class ClaraError(Exception):
    """A fault that the user can mend. Its text is one plain line that names the cause."""
