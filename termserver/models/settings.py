"""Checks of training settings, for callers that do not come through the command line."""

from collections.abc import Collection

from termserver.errors import InputError

MAX_COUNT = 1000  # Of epochs, of walks from a concept, and of steps in a walk.


def check_choice(setting: str, value: str, choices: Collection[str]) -> str:
    if value not in choices:
        raise InputError(f"{setting} must be one of {', '.join(choices)}, not {value!r}.")
    return value


def check_count(setting: str, value: int) -> None:
    if not (isinstance(value, int) and 1 <= value <= MAX_COUNT):
        raise InputError(f"{setting} must be a whole number from 1 to {MAX_COUNT}, not {value!r}.")
