"""Training settings, and their checks for callers that do not come through the command line."""

from collections.abc import Collection

from termserver.errors import InputError

DEFAULT_SEED, MAX_SEED = 1, 2**31 - 1
MAX_COUNT = 1000  # Of epochs, of walks from a concept, and of steps in a walk.


def check_choice(setting: str, value: str, choices: Collection[str]) -> str:
    if value not in choices:
        raise InputError(f"{setting} must be one of {', '.join(choices)}, not {value!r}.")
    return value


def check_count(setting: str, value: int, least: int = 1, most: int = MAX_COUNT) -> None:
    if not (isinstance(value, int) and least <= value <= most):
        raise InputError(f"{setting} must be a whole number from {least} to {most}, not {value!r}.")
