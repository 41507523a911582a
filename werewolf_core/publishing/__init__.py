"""What makes the book: text, figures, the ledger and the build. Not a public interface."""


class BuildError(Exception):
    """Something could not be made. The message is for the user."""
