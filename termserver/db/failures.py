"""Turns PostgreSQL's errors into termserver's own."""

from collections.abc import Iterator
from contextlib import contextmanager

import psycopg
from psycopg import errors

from termserver.errors import InputError, NotFoundError, SetupError, TermserverError, UnavailableError


@contextmanager
def translated() -> Iterator[None]:
    try:
        yield
    except psycopg.Error as error:
        raise translate(error) from error
    except UnicodeEncodeError as error:
        raise InputError("Some of the text is not valid Unicode. Check how it was decoded.") from error


def translate(error: psycopg.Error) -> TermserverError:
    cause = error.diag.message_primary or str(error).strip().partition("\n")[0]
    match error:
        case errors.NoDataFound():
            return NotFoundError(cause)
        case psycopg.DataError() | errors.ProgramLimitExceeded():
            return InputError(cause)
        case errors.InsufficientPrivilege():
            return SetupError(f"The database says: {cause}. docs/database.md lists the rights needed.")
        case errors.ReadOnlySqlTransaction():
            return SetupError("This database is read-only. Use the primary server's URL to change anything.")
        case errors.DiskFull():
            return UnavailableError(f"The database ran out of space: {cause}. Make room and try again.")
        case errors.QueryCanceled():
            return UnavailableError(f"The query was stopped: {cause}.")
        case psycopg.OperationalError():
            return UnavailableError(f"The database failed or went away: {cause}")
        case _:
            return TermserverError(f"The database reported an error: {cause}")


def failed_to_connect(error: psycopg.OperationalError) -> UnavailableError:
    cause = str(error).strip().partition("\n")[0].removeprefix("connection failed: ")
    if "password" in cause:
        return UnavailableError(f"The database refused the login: {cause}\nCheck the user and the password.")
    return UnavailableError(
        f"Cannot connect to the database: {cause}\nCheck the URL and that the server runs."
    )
