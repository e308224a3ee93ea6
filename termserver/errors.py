"""The errors that termserver raises. Each message names the cause and, where there is one, the remedy."""


class TermserverError(Exception):
    """The base of every error that termserver raises on purpose."""


class InputError(TermserverError, ValueError):
    """A file, an argument or an expression cannot be used as given."""


class NotFoundError(TermserverError, LookupError):
    """A code, terminology, release, model, scope or map set does not exist."""


class UnavailableError(TermserverError, ConnectionError):
    """The database cannot be reached, refused the login, or ran out of time or space."""


class SetupError(TermserverError):
    """The database or the installation lacks something: an extension, a migration, a right, an extra."""
