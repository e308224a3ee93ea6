"""Conditions on one column, which filters and concrete values share."""

import re

from termserver.ecl import syntax
from termserver.ecl.query import Builder


def as_asked(comparison: syntax.Comparison, is_equal: str) -> str:
    """A condition for `=`, turned round where the operator is `!=`."""
    return f"({is_equal})" if comparison.operator == "=" else f"not ({is_equal})"


def is_among(builder: Builder, code: str, constraint: syntax.Constraint) -> str:
    if isinstance(constraint, syntax.Anything):
        return f"{code} is not null"
    # `is true` keeps this a lookup in a hash table. As a join it would be planned for ten codes.
    return f"({code} in (select unnest({builder.codes(constraint)}))) is true"


def has_text(builder: Builder, column: str, texts: syntax.Texts, by_default: str = "match") -> str:
    conditions = []
    for text in texts.alternatives:
        technique = text.technique or by_default
        if technique == "wild":
            conditions.append(f"{column} collate pg_c_utf8 ilike {builder.bind(_like_pattern(text), 'text')}")
        elif technique == "match" and text.escaped:
            typed = builder.bind(unescaped(text), "text")
            letters = f"(select termserver._ecl_letter_patterns({typed}))"
            words = f"(select termserver._ecl_word_patterns({typed}))"
            conditions.append(f"termserver._ecl_has_words({column}, {letters}, {words})")
        else:
            conditions.append(f"{column} = {builder.bind(unescaped(text), 'text')}")
    return " or ".join(conditions)


def is_at_time(builder: Builder, column: str, operator: str, times: syntax.Times) -> str:
    """An unpublished row has no date, so it is neither before nor after any."""
    dates = builder.bind([time for time in times.alternatives if time], "date[]")
    compared = f"coalesce({column} {'=' if operator == '!=' else operator} any ({dates}), false)"
    if "" in times.alternatives and "=" in operator:
        compared += f" or {column} is null"
    return f"not ({compared})" if operator == "!=" else f"({compared})"


def unescaped(text: syntax.Text) -> str:
    return re.sub(r"\\(.)", r"\1", text.escaped)


def _like_pattern(text: syntax.Text) -> str:
    """LIKE escapes with a backslash too, so what is escaped already stays as it is."""
    return re.sub(
        r"\\.|[*%_]", lambda sign: {"*": "%", "%": r"\%", "_": r"\_"}.get(sign[0], sign[0]), text.escaped
    )
