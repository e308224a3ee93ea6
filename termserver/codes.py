"""Codes and counts as callers give them."""

from collections.abc import Iterable
from numbers import Integral

from termserver.errors import InputError

Code = str | int
Codes = Code | Iterable[Code]


def as_code(code: Code) -> str:
    if isinstance(code, str | Integral) and not isinstance(code, bool):
        return str(code).strip()
    # A float has already lost the last digits of a long id.
    raise InputError(f"A code must be text or an integer, not {type(code).__name__} ({code!r}).")


def as_codes(codes: Codes | None) -> list[str] | None:
    """One code or several; None stays None."""
    if codes is None:
        return None
    return [
        as_code(code)
        for code in ([codes] if isinstance(codes, str) or not isinstance(codes, Iterable) else codes)
    ]


def as_count(k: int) -> int:
    """As a plain integer that PostgreSQL's `integer` holds. The SQL functions check its range."""
    if not isinstance(k, Integral) or abs(k) >= 2**31:
        raise InputError(f"The number of results must be a small whole number, not {k!r}.")
    return int(k)
