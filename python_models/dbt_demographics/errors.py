"""What the command line reports as a message rather than a traceback."""


class CommandError(Exception):
    """A command cannot go on, for a reason that the user can fix."""
