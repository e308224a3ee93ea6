"""The hidden cell that ties a workbook's row to its entry, however the coder sorts the rows."""

import re
from dataclasses import dataclass
from typing import Self

SHOWN_CHARACTERS = 5_000  # Of a text in the workbook.


@dataclass(frozen=True, slots=True)
class Ticket:
    entry: str
    workbook: str
    last_decision: int  # The newest in the log at the export. The coder never saw later ones.

    def __str__(self) -> str:
        return f"row-{self.entry}-{self.workbook}-{self.last_decision}"

    @classmethod
    def parse(cls, text: str) -> Self | None:
        found = re.fullmatch(r"row-(\w+)-(\w+)-([0-9]{1,18})", text.lower())
        return cls(found[1], found[2], int(found[3])) if found else None
