"""Phrases that users' data really holds, with the best match that each must get on the demo."""

from typing import NamedTuple

import pytest

INFARCTION, PNEUMONIA = "550246719999999107", "403313399999999109"


class Odd(NamedTuple):
    phrase: str
    decision: str = "no_match"
    code: str | None = None
    is_too_long: bool = False

    def check(self, match):
        """`match` is a match row, as a mapping."""
        assert (match["decision"], match["concept_code"]) == (self.decision, self.code)
        assert ("too_long" in match["flags"]) == self.is_too_long


ODD = {
    "at the limit": Odd("heart attack".ljust(5_000), "auto", INFARCTION),
    "past the limit": Odd("heart attack".ljust(5_000) + "s", is_too_long=True),
    "10 MB": Odd("pain " * 2_000_000, is_too_long=True),
    "empty": Odd(""),
    "whitespace": Odd(" \t\n\u00a0"),
    "NUL": Odd("heart\0attack", "auto", INFARCTION),
    # How Python decodes Latin-1's "¿pneumonia". Without its first byte, it would be sure.
    "surrogate": Odd("\udcbfpneumonia", "review", PNEUMONIA),
    "Hebrew": Odd("\u200fכאב ראש\u200e"),
    "Arabic": Odd("\u202bألم في الصدر\u202c"),
    "direction marks": Odd("\u200f\u061cheart attack\u200e", "auto", INFARCTION),
    "negated in Hebrew": Odd("אין pneumonia", "review", PNEUMONIA),
}


def each_odd_phrase(*, but=()):
    names = [name for name in ODD if name not in but]
    return pytest.mark.parametrize("odd", [ODD[name] for name in names], ids=names)
