"""Why an expression is refused before it reaches the database."""

import re

from termserver.errors import InputError

SHOWN_AROUND = 60  # Characters of the faulty line, on each side of the fault.


class EclSyntaxError(InputError):
    """The text is not ECL. `position` counts characters from 0; `line` and `column` count from 1."""

    def __init__(self, reason: str, expression: str, position: int) -> None:
        super().__init__(reason, expression, position)
        self.reason, self.expression, self.position = reason, expression, position
        self.line = expression.count("\n", 0, position) + 1
        self.column = position - expression.rfind("\n", 0, position)

    def __str__(self) -> str:
        before = self.expression[self.position - min(self.column - 1, SHOWN_AROUND) : self.position]
        after = self.expression[self.position : self.position + SHOWN_AROUND].partition("\n")[0]
        shown = re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", " ", before + after).rstrip()
        return (
            f"ECL syntax error at line {self.line}, column {self.column}: {self.reason}.\n"
            f"  {shown}\n  {' ' * len(before)}^"
        )


class EclUnsupportedError(InputError):
    """The text is ECL, but it does not stand for a set of concepts that can be worked out here."""


class EclLimitError(InputError):
    """The expression is too long, too deeply nested, or has too many parts."""
